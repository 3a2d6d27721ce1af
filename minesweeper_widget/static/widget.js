function element(tag,name,attributes={},...children){let node=document.createElement(tag);name&&(node.className=name.replace(
/\S+/g,"msw-$&"));for(let[key,value]of Object.entries(attributes))node.setAttribute(key,String(value));return node.append(
...children),node}function button(text,onClick){let node=element("button","button",{type:"button"},text);return node.addEventListener(
"click",()=>isEnabled(node)&&onClick()),node}function iconButton(icon,label,onClick){let node=button("",onClick);return setIcon(
node,icon,label),node}function setIcon(node,icon,label){node.dataset.icon=icon,node.title=label,node.setAttribute("aria-\
label",label)}function setEnabled(node,enabled){isEnabled(node)!==enabled&&node.setAttribute("aria-disabled",String(!enabled))}
function isEnabled(node){return node.getAttribute("aria-disabled")!=="true"}function setText(node,text){node.textContent!==
text&&(node.textContent=text)}function withWholeCells(text){return text.split(/(\(\d+, \d+\))/).map((piece,index)=>index%
2?element("span","cell-name",{},piece):piece).filter(Boolean)}function setData(node,name,value){node.dataset[name]!==value&&
(node.dataset[name]=value)}function setHidden(node,hidden){node.hidden!==hidden&&(hidden&&node.matches(":focus-within")&&
node.parentElement?.closest(".msw-frame")?.focus({preventScroll:!0}),node.hidden=hidden)}function ignoreStrayClicks(within){
let last;function onClick(click){let control=click.target.closest("button, label");click.detail>1&&last&&control!==last.
control&&isIn(last.box,click)?(click.preventDefault(),click.stopPropagation()):last=control?{control,box:control.getBoundingClientRect()}:
void 0}within.addEventListener("click",onClick,{capture:!0})}function isIn({left,right,top,bottom},{clientX,clientY}){return clientX>=
left&&clientX<=right&&clientY>=top&&clientY<=bottom}function sheet(name,label,close,...children){let node=element("div",
`stack sheet ${name}`,{role:"dialog","aria-label":label,hidden:""},...children);return node.addEventListener("keydown",event=>{
event.key==="Escape"&&(event.stopPropagation(),close())}),node}function toggle(text,onChange){let input=element("input",
"",{type:"checkbox",role:"switch"});return input.addEventListener("change",()=>onChange(input.checked)),{label:element("\
label","toggle",{},input,text),input}}function select(label,options,onChange){let choices=options.map(([value,text])=>element(
"option","",{value},text)),node=element("select","field",{"aria-label":label,title:label},...choices);return node.addEventListener(
"change",()=>onChange(node.value)),node}var SUPPRESS="data-lm-suppress-shortcuts",runsCell=event=>event.key==="Enter"&&(event.shiftKey||event.ctrlKey||event.metaKey||
event.altKey);function isHostKey(event){return runsCell(event)||(event.ctrlKey||event.metaKey)&&/^[scva]$/i.test(event.key)}
function frame(name,label,...children){let attributes={role:"group","aria-label":label,tabindex:-1},node=element("div",`\
frame ${name}`,attributes,...children);function leave(focused){focused.blur(),node.parentElement?.closest("[tabindex]:no\
t(.msw-frame)")?.focus({preventScroll:!0})}function beforeTheHost(event){let focused=event.composedPath()[0];if(!node.isConnected||
!node.contains(focused)){window.removeEventListener("keydown",beforeTheHost,!0);return}focused.toggleAttribute(SUPPRESS,
!isHostKey(event)),runsCell(event)&&leave(focused)}return node.addEventListener("focusin",()=>window.addEventListener("k\
eydown",beforeTheHost,!0)),node.addEventListener("focusout",()=>window.removeEventListener("keydown",beforeTheHost,!0)),
node.addEventListener("keydown",event=>{isHostKey(event)||(event.stopPropagation(),event.key==="Escape"&&leave(event.target))}),
node}var ENDINGS=["restarting","autorestarting","dead"];var kernelOf=model=>model.widget_manager?.kernel,standalone=model=>model.get("_page");function hasNoKernel(model){return model.
get("layout")?.comm_live===!1}function onKernelEnd(model,signal,action){let kernel=kernelOf(model),onStatus=(_,status)=>ENDINGS.
includes(status)&&action();kernel?.statusChanged?.connect(onStatus),kernel?.disposed?.connect(action),signal.addEventListener(
"abort",()=>{kernel?.statusChanged?.disconnect(onStatus),kernel?.disposed?.disconnect(action)})}function isOffline(model){
let{status,connectionStatus="connected"}=kernelOf(model)??{};return connectionStatus!=="connected"||!navigator.onLine&&status!==
"busy"}function onNetworkChange(model,signal,action){let changes=kernelOf(model)?.connectionStatusChanged;changes?.connect(
action),signal.addEventListener("abort",()=>changes?.disconnect(action));for(let type of["online","offline"])window.addEventListener(
type,action,{signal})}function scrollersAround(node){let parent=node.parentElement??node.getRootNode().host;return!(parent instanceof
HTMLElement)||parent===document.body?[]:[.../auto|scroll/.test(getComputedStyle(parent).overflowY)?[parent]:[],...scrollersAround(
parent)]}function visibleHeight(node){let viewport=window===window.top?document.documentElement.clientHeight:window.outerHeight-
200,scrollers=scrollersAround(node);node.style.minHeight="100000px";let limits=scrollers.map(each=>each.clientHeight);return node.
style.minHeight="",Math.max(300,Math.min(viewport,...limits))}function heightOfReportAbove(node){let{top}=node.getBoundingClientRect(),
card=Array.from(document.querySelectorAll(".report-card"),card2=>card2.getBoundingClientRect()).find(({height,bottom})=>height>
0&&bottom<=top&&top-bottom<60);return card?top-card.top:0}function scrollIntoSight(node,signal){let observer=new IntersectionObserver(
([entry2])=>{if(observer.disconnect(),!entry2?.isIntersecting)return;let{boundingClientRect:whole,intersectionRect:seen}=entry2;
seen.top-whole.top<1&&whole.bottom-seen.bottom>1&&node.scrollIntoView({block:"nearest"})});observer.observe(node),signal.
addEventListener("abort",()=>observer.disconnect())}function liftHeightCap(){typeof google>"u"||google.colab?.output?.setIframeHeight?.(
0,!0,{maxHeight:1e5})}function rerunReaders(model,before){let{status,mines_left}=model.get("_snapshot");!customElements.
get("marimo-anywidget")||status===before.status&&mines_left===before.mines_left||(model.set("status",status),model.set("\
mines_left",mines_left),model.save_changes())}function timer(signal){let id,stop=()=>{clearTimeout(id),id=void 0};return signal.addEventListener("abort",stop),{stop,isSet:()=>id!==
void 0,set(milliseconds,action){stop(),!signal.aborted&&(id=setTimeout(()=>{id=void 0,action()},milliseconds))}}}function listen(model,event,signal,action){
let listener=action;model.on(event,listener),signal.addEventListener("abort",()=>model.off(event,listener))}function onResize(node,signal,action){
let observer=new ResizeObserver(([entry2])=>entry2&&action(entry2.contentRect));observer.observe(node),signal.addEventListener(
"abort",()=>observer.disconnect())}var PATIENCE=700,Outbox=class{constructor(post,onChange,signal){this.post=post;this.onChange=onChange;this.patience=timer(
signal)}post;onChange;state="live";dropped=[];sent=[];serial=0;heard=!1;sender=Math.random().toString(36).slice(2,10);patience;get unanswered(){
return this.sent.map(({gesture})=>gesture)}send(gesture,onAnswer=()=>{}){if(this.sent.push({gesture,serial:++this.serial,
onAnswer}),!this.tell(gesture)){this.close();return}this.patience.isSet()||this.wait(),this.onChange()}tell(gesture){if(this.
state==="gone")return!1;try{return this.post({...gesture,sender:this.sender,serial:this.serial,made_at:performance.now()/
1e3}),!0}catch{return!1}}receive(answered={}){let last=answered[this.sender]??0,done=this.sent.filter(({serial})=>serial<=
last);this.sent=this.sent.slice(done.length),done.length&&(this.heard=!0,this.patience.stop(),this.sent.length?this.wait():
this.state="live"),this.onChange();for(let{onAnswer}of done)onAnswer()}close(){this.patience.stop(),this.dropped.push(...this.
unanswered),this.sent=[],this.state="gone",this.onChange()}wait(){this.patience.set(PATIENCE,()=>{this.state=this.heard?
"busy":"unheard",this.onChange()})}};var WARNINGS={live:"",busy:"Waiting for the kernel, which is busy. If it was restarted, run the cells above and this one\
.",unheard:"Waiting for the kernel, which has not answered yet. If no cell is running, run the cells above and this one.",
gone:"Disconnected: the kernel was restarted or shut down. Run the cells above, and then this one."},OFFLINE="Offline: t\
he kernel cannot be reached. Waiting for the connection to come back.";function connect(model,signal,onChange=()=>{}){let error=element(
"p","note error",{role:"alert"}),warning=element("p","note warning",{role:"status"}),answer=()=>model.get("_snapshot"),outbox=new Outbox(
message=>model.send(message),showState,signal),state=()=>standalone(model)?"live":outbox.state;function showState(){let clicks=outbox.
dropped.filter(gesture=>"cell"in gesture).length;setText(warning,warningFor(state(),isOffline(model),clicks)),onChange()}
function send(gesture,onDone){gesture.type!=="hello"&&setText(error,"");let before=model.get("_snapshot");outbox.send(gesture,
()=>{gesture.type!=="hello"&&rerunReaders(model,before),answer().error||onDone?.()})}listen(model,"change:_snapshot",signal,
()=>{setText(error,answer().error),outbox.receive(answer().answered)}),setText(error,answer().error),hasNoKernel(model)&&
queueMicrotask(()=>outbox.close()),listen(model,"comm_live_update",signal,()=>outbox.close()),onKernelEnd(model,signal,()=>outbox.
close()),onNetworkChange(model,signal,()=>{outbox.unanswered.length&&!isOffline(model)&&send({type:"hello"}),showState()}),
liftHeightCap();let notes=element("div","notes",{},error,warning);return{send,report:presence=>{outbox.tell(presence)},state,
outbox,element:notes,error,refuse:why=>setText(error,why)}}function warningFor(state,offline,dropped){return offline&&(state===
"busy"||state==="unheard")?OFFLINE:dropped?`${WARNINGS[state]} Your last ${dropped===1?"click was":`${dropped} clicks we\
re`} dropped.`:WARNINGS[state]}var isOver=({status})=>status==="won"||status==="lost",isPlayable=snapshot=>!isOver(snapshot)&&!snapshot.paused,sizeOf=({
view})=>[view.length,view[0]?.length??0],pressVerb=()=>matchMedia("(pointer: coarse)").matches?"Tap":"Click";function gameSwitch(text,type,isOn,send){
let{label,input}=toggle(text,on=>send({type,on}));function show(snapshot,{justSent}){let asked=justSent.findLast(gesture=>gesture.
type===type);input.checked=asked?.on??isOn(snapshot)}return{element:label,show}}function panel(name,...children){let errorPlace=element(
"div","error-place"),node=element("div","stack panel",{role:"group","aria-label":`${name} options`},...children,errorPlace);
return{name,element:node,errorPlace,clearError:()=>errorPlace.firstElementChild?.replaceChildren()}}var textArea=label=>element(
"textarea","field",{"aria-label":label,rows:4,spellcheck:"false"});var BETWEEN_MOVES=100,TAKES_OVER=["reveal","flag","chord","undo","redo","restart","new","pause","import"];function controls({
send,solver,openReplay,openReview}){let hint=button("Hint",()=>send({type:"hint"})),undo=button("Undo",()=>send({type:"u\
ndo"})),redo=button("Redo",()=>send({type:"redo"})),review2=button("Review",openReview),restart=button("Restart",()=>send(
{type:"restart"})),replay=button("Replay flood",openReplay),odds=gameSwitch("Odds","odds",snapshot=>snapshot.show_odds,send),
mines=gameSwitch("Show mines","mines",snapshot=>snapshot.show_mines,send),flagMode=toggle("Flag mode",()=>{}),byTouch=matchMedia(
"(any-pointer: coarse)").matches,flag=byTouch?{flag:flagMode.label}:{},tools={...flag,undo,redo,hint,stop:solver.stop,odds:odds.
element};for(let[name,tool]of Object.entries(tools))tool.dataset.tool=name;for(let each of[undo,redo,...Object.values(flag)])
each.classList.add("msw-keeps-place");review2.classList.add("msw-primary","msw-open-review");function show(snapshot,pending){
setHidden(hint,!isPlayable(snapshot)||solver.isSolving()),setHidden(odds.element,!isPlayable(snapshot)),setHidden(flagMode.
label,!isPlayable(snapshot)),setHidden(undo,!snapshot.can_undo||snapshot.paused),setHidden(redo,!snapshot.can_redo||snapshot.
paused),setHidden(review2,!(isOver(snapshot)&&snapshot.can_undo)),setHidden(restart,snapshot.status==="ready"&&!snapshot.
can_undo),setHidden(replay,!snapshot.can_replay||snapshot.paused),setHidden(mines.element,!snapshot.devel);for(let each of[
odds,mines])each.show(snapshot,pending)}return{element:element("div","controls",{},...Object.values(tools),review2),actions:[
restart,solver.start,replay],switches:byTouch?[mines.element]:[flagMode.label,mines.element],show,flagMode:()=>flagMode.
input.checked}}function solve(send,redraw,signal){let start=button("Solve",begin),stop=button("Stop",end),tick=timer(signal),
solving=!1,asking=!1,game;function begin(){solving=!0,ask(),stop.focus({preventScroll:!0})}function end(){solving&&(solving=
!1,tick.stop(),queueMicrotask(redraw))}function ask(){asking=!0,send({type:"solve"},{onDone:()=>solving&&tick.set(BETWEEN_MOVES,
ask)})}function show(snapshot,{waiting}){(!isPlayable(snapshot)||snapshot.game!==game)&&end(),game=snapshot.game,setHidden(
start,solving||!isPlayable(snapshot)),setHidden(stop,!solving),!(!asking||waiting.some(({type})=>type==="solve"))&&(asking=
!1,queueMicrotask(()=>tick.isSet()||end()))}function hear(gesture){(TAKES_OVER.includes(gesture.type)||gesture.type==="r\
eplay"&&gesture.on)&&end()}return{start,stop,show,hear,isSolving:()=>solving}}function pause(send,board){let button2=iconButton(
"pause","Pause",()=>send({type:paused?"resume":"pause"})),advice=element("span","",{},`${pressVerb()} here to go on.`),cover=element(
"div","cover",{hidden:""},element("b","",{},"Paused"),advice),paused=!1,boardHadFocus=!1;button2.classList.add("msw-keep\
s-place"),cover.addEventListener("click",()=>{boardHadFocus=!0,button2.focus({preventScroll:!0}),send({type:"resume"})});
function show(snapshot){setHidden(button2,snapshot.status!=="playing"),snapshot.paused!==paused&&(paused=snapshot.paused,
setIcon(button2,paused?"play":"pause",paused?"Resume":"Pause"),button2.classList.toggle("msw-primary",paused),paused&&(boardHadFocus=
board.element.matches(":focus-within")),paused&&boardHadFocus&&button2.focus({preventScroll:!0}),cover.hidden=!paused,board.
element.style.visibility=paused?"hidden":"",!paused&&boardHadFocus&&button2.matches(":focus")&&board.focus())}return{element:button2,
cover,show,toggle:()=>button2.hidden||button2.click()}}function header(send,signal){let counter=element("output","readout counter",{"aria-label":"Mines left","aria-live":"off"}),
clock=element("div","readout clock",{role:"timer","aria-label":"Seconds"}),face=element("button","face",{type:"button","\
aria-label":"New game",title:"New game (N)"}),node=element("div","header",{},counter,face,clock),tick=timer(signal),mood="\
idle",held=!1,told="",counted=0,runningSince;function showFace(isHeld){held=isHeld,setData(face,"face",held?"pressed":mood)}
function runClock(isRunning){let now=performance.now();counted+=now-(runningSince??now),runningSince=isRunning?now:void 0,
setText(clock,String(Math.floor(counted/1e3))),isRunning?tick.set(1e3-counted%1e3,()=>runClock(!0)):tick.stop()}face.addEventListener(
"click",()=>send({type:"new"})),face.addEventListener("pointerdown",event=>showFace(event.button===0)),face.addEventListener(
"keydown",event=>showFace(event.key===" "));for(let type of["pointerup","pointerleave","pointercancel","keyup","blur"])face.
addEventListener(type,()=>showFace(!1));function show(snapshot,{hasKernel}){mood=isOver(snapshot)?snapshot.status:"idle",
showFace(held),node.classList.toggle("msw-won",snapshot.status==="won"),setText(counter,String(snapshot.mines_left));let reading=[
snapshot.game,snapshot.revision,snapshot.elapsed].join();reading!==told&&([told,counted,runningSince]=[reading,snapshot.
elapsed*1e3,void 0]),runClock(hasKernel&&snapshot.status==="playing"&&!snapshot.paused&&!snapshot.unattended)}return{element:node,
show}}var STATES={"#":"covered",F:"flag","?":"question",".":"0","*":"mine","+":"flagged-mine","!":"detonated",x:"wrong-flag"},
SPOKEN={0:"empty",question:"question mark",detonated:"detonated mine","flagged-mine":"flagged mine","wrong-flag":"wrong \
flag"},MARKS={hint:"hinted",reason:"a reason for the hint",named:"named in the message",proved:"a proved mine",pending:"\
waiting for the kernel",played:"the move under review",better:"a better cell",wrong:"a mistake",mine:"hides a mine",start:"\
the start",goal:"the goal",path:"on the path of calls",route:"on the path to the goal",visited:"visited",picked:"the cel\
l of the picked call",current:"the current cell",waiting:"waiting",seen:"seen",answer:"the last answer",miss:"your wrong\
 guess"},stateOf=(label="#")=>STATES[label]??label,isOpen=state=>state.length===1,canOpen=state=>state==="covered"||state===
"question",same=(one,other)=>one?.[0]===other?.[0]&&one?.[1]===other?.[1];function block([row2,col]){return[-1,0,1].flatMap(
down=>[-1,0,1].map(right=>[row2+down,col+right]))}var oddsElsewhere=percent=>`Chance of a mine where no figure shows: ${percent}\
%.`;function paint(node,[row2,col],look,old={state:"",marks:""}){let{state,marks,tone,odds,spoken,colors,note,number}=look;
colors?.fill!==old.colors?.fill&&(node.style.backgroundColor=colors?.fill??"",node.toggleAttribute("data-colored",!!colors),
node.style.color=colors?.ink??""),tone!==old.tone&&setOptional(node,"data-tone",tone??""),(note??"")!==(old.note??"")&&(setOptional(
node,"data-note",note??""),setLength(node,"--msw-note-letters",note??"",old.note??"")),textOf(look)!==textOf(old)&&(node.
textContent=textOf(look),setLength(node,"--msw-letters",textOf(look),textOf(old)));let isCalledTheSame=spoken===old.spoken&&
number===old.number;if(state===old.state&&marks===old.marks&&odds===old.odds&&isCalledTheSame)return;state!==old.state&&
node.setAttribute("data-state",state),marks!==old.marks&&setOptional(node,"data-marks",marks),odds!==old.odds&&setOptional(
node,"data-odds",String(odds??""));let name=`Row ${row2}, column ${col}: ${spoken??SPOKEN[state]??state}`;if(number&&(name+=
`, ${number}`),marks)for(let mark of marks.split(" "))name+=`, ${MARKS[mark]}`;node.setAttribute("aria-label",odds===void 0?
name:`${name}, ${odds}% chance of a mine`)}function textOf({state,odds,text}){return text!==void 0?text:odds!==void 0?String(
odds):state==="question"?"?":state!=="0"&&isOpen(state)?state:""}function setLength(node,property,text,old){text.length>
1?node.style.setProperty(property,String(text.length)):old.length>1&&node.style.removeProperty(property)}function setOptional(node,name,value){
value?node.setAttribute(name,value):node.removeAttribute(name)}var ALL_CELLS_UP_TO=2500,OVERSCAN=2,UNMEASURED=640,DIGIT_WIDTH=6.5,LETTER_WIDTH=4,LINE_HEIGHT=11,Grid=class{board=element(
"div","board",{role:"grid"});rulers={rows:new Ruler("rows"),cols:new Ruler("cols")};element=element("div","scroller",{tabindex:-1},
this.board);rows=0;cols=0;turned=!1;cursor=[0,0];side=0;lookOf=()=>({state:"covered",marks:""});drawn=new Map;constructor(label,signal){
this.board.setAttribute("aria-label",label),this.element.append(this.rulers.rows.element,this.rulers.cols.element),this.
board.addEventListener("focusin",event=>this.setCursor(this.cellOf(event)??this.cursor));let follow=()=>this.isWindowed()&&
this.draw();this.element.addEventListener("scroll",follow,{passive:!0}),onResize(this.element,signal,follow)}show(rows,cols,side,lookOf2,turned=!1){
if(this.lookOf=lookOf2,rows===this.rows&&cols===this.cols&&side===this.side&&turned===this.turned){this.draw();return}let hadFocus=this.
board.matches(":focus-within");turned!==this.turned&&this.clear(),Object.assign(this,{rows,cols,side,turned});let[down,across]=this.
transposed([rows,cols]);this.board.style.cssText=`--msw-side: ${side}px; width: ${across*side}px; height: ${down*side}px`,
this.board.classList.toggle("msw-turned",turned),this.board.setAttribute("aria-rowcount",String(rows)),this.board.setAttribute(
"aria-colcount",String(cols)),this.rulers.rows.reset(rows,side,turned),this.rulers.cols.reset(cols,side,turned),this.setCursor(
this.onBoard(this.cursor)),this.draw(),hadFocus&&this.focus(this.cursor)}transposed([row2,col]){return this.turned?[col,
row2]:[row2,col]}cellOf(event){let node=event.composedPath()[0];return node instanceof HTMLElement&&this.board.contains(
node)&&node.dataset.row?[Number(node.dataset.row),Number(node.dataset.col)]:null}nodeAt([row2,col]){return this.drawn.get(
row2)?.cells.get(col)?.node}focus(cell,options={}){this.setCursor(this.onBoard(cell)),this.nodeAt(this.cursor)?.focus({preventScroll:!0,
...options})}point(cell,around=4){this.board.matches(":focus-within")||this.setCursor(cell),this.bringIntoSight(cell,around)}bringIntoSight(cell,around=1){
let[down,across]=this.transposed(cell),{scrollTop,scrollLeft,clientHeight,clientWidth}=this.element,nearest=(scroll,index,room)=>scrollToShow(
scroll,room,index*this.side,this.side,around*this.side);this.element.scrollTo(nearest(scrollLeft,across,clientWidth-this.
board.offsetLeft),nearest(scrollTop,down,clientHeight-this.board.offsetTop))}clear(){this.drawn.clear(),this.board.replaceChildren()}onBoard([
row2,col]){return[Math.max(0,Math.min(row2,this.rows-1)),Math.max(0,Math.min(col,this.cols-1))]}setCursor(cell){this.nodeAt(
this.cursor)?.setAttribute("tabindex","-1"),this.cursor=cell,this.nodeAt(cell)||this.draw(),this.nodeAt(cell)?.setAttribute(
"tabindex","0")}isWindowed(){return this.rows*this.cols>ALL_CELLS_UP_TO}inSight(axis){let[first,end]=[0,axis?this.cols:this.
rows];if(this.isWindowed()){let{scrollTop,scrollLeft,clientHeight,clientWidth}=this.element,scroll=this.transposed([scrollTop,
scrollLeft])[axis],room=this.transposed([clientHeight,clientWidth])[axis]||UNMEASURED;first=Math.max(first,Math.floor(scroll/
this.side)-OVERSCAN),end=Math.min(end,Math.ceil((scroll+room)/this.side)+OVERSCAN)}let indexes=Array.from({length:end-first},
(_,offset)=>first+offset);return[...new Set([...indexes,this.cursor[axis]])].sort((a,b)=>a-b)}draw(){let[rows,cols]=[this.
inSight(0),this.inSight(1)];this.rulers.rows.draw(rows),this.rulers.cols.draw(cols),reconcile(this.board,this.drawn,rows,
row2=>this.newRow(row2));for(let[row2,{node,cells}]of this.drawn){reconcile(node,cells,cols,col=>this.newCell(row2,col)),
this.isWindowed()&&this.leaveGaps(cols,cells);for(let[col,drawn]of cells){let look=this.lookOf([row2,col]);paint(drawn.node,
[row2,col],look,drawn.look),drawn.look=look}}}leaveGaps(cols,cells){for(let[index,col]of cols.entries()){let[drawn,gap]=[
cells.get(col),col-(cols[index-1]??-1)-1];!drawn||gap===(drawn.gap??0)||(drawn.gap=gap,drawn.node.style[this.turned?"mar\
ginTop":"marginLeft"]=`calc(${gap} * var(--msw-side))`)}}newRow(row2){let node=element("div","row",{role:"row","aria-row\
index":row2+1});return node.style[this.turned?"left":"top"]=`calc(${row2} * var(--msw-side))`,{node,cells:new Map}}newCell(row2,col){
let tabindex=row2===this.cursor[0]&&col===this.cursor[1]?0:-1,attributes={role:"gridcell","aria-colindex":col+1,"data-ro\
w":row2,"data-col":col,tabindex};return{node:element("div","cell",attributes)}}};function scrollToShow(scroll,room,start,length,margin){
let spare=Math.max(0,Math.min(margin,(room-length)/2));return Math.min(Math.max(scroll,start+length+spare-room),start-spare)}
var Ruler=class{constructor(along){this.along=along;this.element=element("div",`ruler ruler-${along}`,{"aria-hidden":"tr\
ue"})}along;element;numbers=new Map;side=0;every=1;isAtTheLeft=!1;reset(count2,side,turned){let width=widthOfNumbers(count2,
turned);this.side=side,this.isAtTheLeft=this.along===(turned?"cols":"rows"),this.every=numberEvery(side,this.isAtTheLeft?
LINE_HEIGHT:width),this.numbers.clear(),this.element.replaceChildren(),this.element.dataset.edge=this.isAtTheLeft?"left":
"top",this.element.style.cssText=`--msw-side: ${side}px; width: ${this.isAtTheLeft?width:count2*side}px`}draw(indexes){let numbered=indexes.
filter(index=>index%this.every===0);reconcile(this.element,this.numbers,numbered,index=>{let node=element("span","",{"da\
ta-number":index});return node.style[this.isAtTheLeft?"top":"left"]=`${index*this.side}px`,{node}})}};function numberEvery(side,needed){
return[1,2,5].find(step=>step*side>=needed)??10}function widthOfNumbers(count2,turned){return Math.ceil(String(count2-1).
length*DIGIT_WIDTH)+(turned?LETTER_WIDTH:0)+4}function reconcile(parent,children,wanted,create){if(children.size===wanted.
length&&wanted.every(index=>children.has(index)))return;let stays=new Set(wanted);for(let[index,{node}]of children)stays.
has(index)||(node.remove(),children.delete(index));let next=parent.firstChild;for(let index of wanted){let child=children.
get(index)??create(index);children.set(index,child),child.node===next?next=next.nextSibling:parent.insertBefore(child.node,
next)}}var CONTROLS={beside:{width:282,height:16},around:{width:26,height:118},narrow:{width:11,height:216}},REVIEW={beside:0,around:56,
narrow:90},AROUND_THE_MENU={beside:120,around:60,narrow:68},ONE_ROW=780,PHONE={width:500,height:400},WRAPS_BELOW=340,TWO_LINES=36,
RULER=14,SMALLEST_CELL=16,SMALLEST_ON_A_PHONE=13,COMFORTABLE_CELL=20,TALL_BOARD=390,LEAST_SCROLLED=180,TALLEST_UNFITTED=640,
LAPTOP={width:930,height:530,scrollbar:0},stacked=({width})=>width>=ONE_ROW?"around":"narrow";function layoutFor(room,size,{
cellSize,fitUpTo,reviewing}){let turned=fitUpTo!==void 0&&isBetterTurned(room,size),[down,across]=turned?[size[1],size[0]]:
size,widthIn=name=>room.width-CONTROLS[name].width-widthOfNumbers(down,turned),wrapped=room.width<WRAPS_BELOW?TWO_LINES:
0,heightIn=name=>room.height-CONTROLS[name].height-RULER-wrapped,takenIn=name=>reviewing?REVIEW[name]:0,bestBy=worth=>worth(
"beside")>=worth(stacked(room))?"beside":stacked(room);function sideOfWhole(name,taken=0){return Math.floor(Math.min(widthIn(
name)/across,(heightIn(name)-taken)/down,fitUpTo??0))}function sideOfScrolled(name){let side=Math.floor((widthIn(name)-room.
scrollbar)/across),smallest=isPhone(room)?SMALLEST_ON_A_PHONE:SMALLEST_CELL;return fitUpTo&&side>=smallest?Math.min(side,
cellSize):cellSize}function areaInSight(name){let side=sideOfScrolled(name);return Math.min(across*side,widthIn(name))*Math.
min(down*side,fitUpTo?heightIn(name):TALLEST_UNFITTED)}function layout(name,side){let height=Math.max(heightIn(name)-takenIn(
name),fitUpTo?LEAST_SCROLLED:TALLEST_UNFITTED),isTall=Math.min(down*side,height)>=TALL_BOARD;return{name,turned,side,boardHeight:RULER+
height,menuHeight:room.height-AROUND_THE_MENU[name],isTall}}let whole=bestBy(sideOfWhole);if(sideOfWhole(whole)>=(turned?
COMFORTABLE_CELL:SMALLEST_CELL)){let legible=Math.min(sideOfWhole(whole),COMFORTABLE_CELL);return layout(whole,Math.max(
sideOfWhole(whole,takenIn(whole)),legible))}let scrolled=bestBy(areaInSight);return layout(scrolled,sideOfScrolled(scrolled))}
var isPhone=({width,height})=>width<PHONE.width||height<PHONE.height;function isBetterTurned(room,[rows,cols]){let isOnItsSide=room.
width>=PHONE.width,width=room.width-CONTROLS[isOnItsSide?"beside":"narrow"].width-room.scrollbar,lying=(width-widthOfNumbers(
rows,!1))/cols,upright=(width-widthOfNumbers(cols,!0))/rows,isTooWide=lying<(isOnItsSide?SMALLEST_ON_A_PHONE:COMFORTABLE_CELL);
return isPhone(room)&&isTooWide&&cols>rows&&upright>=SMALLEST_ON_A_PHONE}function gauge(onChange,signal){let node=element(
"div","gauge"),room=LAPTOP,notebook;function measure(){if(!node.parentElement||!node.clientWidth)return;let outermost=scrollersAround(
node).at(-1);outermost&&outermost!==notebook&&onResize(outermost,signal,measure),notebook=outermost;let scrollbar=node.offsetWidth-
node.clientWidth;room={width:node.offsetWidth,height:visibleHeight(node.parentElement),scrollbar},onChange()}return onResize(
node,signal,measure),window.addEventListener("resize",measure,{signal}),{element:node,room:()=>room}}var LEVELS=["Beginner","Intermediate","Advanced","Custom"];function level(send,onStarted){let options=LEVELS.map(name=>[
name.toLowerCase(),name]),list=select("Level",options,()=>byKey?browse():choose()),edit=iconButton("edit","Change the si\
ze",choose),advice=element("span","tip",{hidden:""},"Enter chooses it"),noGuess=gameSwitch("No guessing","no-guess",snapshot=>snapshot.
no_guess,send),size=sizeForm(send,list,onStarted,()=>redraw()),byKey=!1,browsing=!1,redraw=()=>{};function browse(){browsing=
!0,redraw()}function choose(){let chosen=list.value;if(browsing=!1,chosen==="custom"){size.open();return}send({type:"new",
level:chosen},{onDone:onStarted}),size.close()}for(let type of["keydown","keypress"])list.addEventListener(type,event=>{
byKey=event.key!=="Enter",setTimeout(()=>{byKey=!1}),!(event.key!=="Enter"||!browsing)&&(event.preventDefault(),choose())});
for(let type of["blur","pointerdown"])list.addEventListener(type,()=>{browsing=!1,redraw()});function show(snapshot,pending){
redraw=()=>show(snapshot,pending),noGuess.show(snapshot,pending),size.show(snapshot);let asked=pending.justSent.findLast(
gesture=>gesture.type==="new")?.level,shown=size.isOpen()?"custom":asked??snapshot.level;!browsing&&list.value!==shown&&
(list.value=shown),setHidden(advice,!browsing),setHidden(edit,shown!=="custom"||browsing)}return{element:element("div","\
bar level",{},list,edit,advice),noGuess:noGuess.element,form:size.element,show}}function sizeForm(send,list,onStarted,onToggle){
let number=()=>element("input","field",{type:"number",inputmode:"numeric"}),fields={Rows:number(),Columns:number(),Mines:number()},
labels=Object.entries(fields).map(([name,input])=>element("label","",{},name,input)),errorPlace=element("div","error-pla\
ce"),startButton=button("Start",start),buttons=element("div","bar",{},startButton,button("Cancel",close)),form=sheet("si\
ze","Custom size",close,element("div","size-fields",{},...labels),errorPlace,buttons),latest,game;startButton.classList.
add("msw-primary");function start(){let typed={rows:fields.Rows.value,cols:fields.Columns.value,mines:fields.Mines.value};
send({type:"new",...typed},{errorPlace,onDone:onStarted})}function open(){if(form.hidden&&latest){let now=[...sizeOf(latest),
latest.mines];for(let[index,input]of Object.values(fields).entries())input.value=String(now[index]);errorPlace.firstElementChild?.
replaceChildren()}form.hidden=!1,onToggle(),fields.Rows.focus(),fields.Rows.select()}function close(){form.matches(":foc\
us-within")&&list.focus(),form.hidden=!0,onToggle()}function show(snapshot){let isNewGame=snapshot.game!==game;[latest,game]=
[snapshot,snapshot.game];let isRefused=isNewGame&&errorPlace.textContent!=="";if(isRefused&&(form.hidden=!1),!form.hidden){
for(let[name,input]of Object.entries(fields))input.setAttribute("aria-invalid",String(errorPlace.textContent?.startsWith(
name)));isNewGame&&!isRefused&&close()}}for(let input of Object.values(fields))input.addEventListener("keydown",event=>event.
key==="Enter"&&!isHostKey(event)&&start());return{element:form,open,close,show,isOpen:()=>!form.hidden}}function resumeButton(reopen){let node=button("Resume last game",()=>reopen(offered)),name=element("small","",{"aria-hid\
den":"true"}),offered="";node.classList.add("msw-resume"),node.append(name);function show({offer,games,game,status}){let last=offer?
games[0]:void 0;setHidden(node,!last),last&&([offered,node.title]=[last.key,last.name],setText(name,last.name),node.classList.
toggle("msw-primary",game===0&&status==="ready"))}return{element:node,show}}function gamesUnderWay(send,reopen){let name="\
Games under way",node=element("div","entries games",{role:"group","aria-label":name}),entries=new Map;function entryFor(key){
let[title,played]=[element("span",""),element("small","")],entry2=button("",()=>reopen(key));entry2.append(title," ",played);
function show2(game){setText(title,game.name),setText(played,`Played ${game.played}`)}return{element:entry2,show:show2}}
function show({games}){let keys=games.map(({key})=>key);keys.join()!==[...entries.keys()].join()&&(node.matches(":focus-\
within")&&node.closest(".msw-frame")?.focus({preventScroll:!0}),entries=new Map(keys.map(key=>[key,entryFor(key)])),node.
replaceChildren(...[...entries.values()].map(entry2=>entry2.element)));for(let game of games)entries.get(game.key)?.show(
game)}return{name,element:node,onOpen:()=>send({type:"hello"}),show}}var FORMATS=[["save","Whole game"],["legacy","Mines only: legacy"],["mbf","Mines only: MBF"]],NOTHING={export:"",warning:""};
function fileOf(format,text){if(format!=="mbf")return new File([text],"minesweeper.txt",{type:"text/plain"});let bytes=Uint8Array.
from(text.match(/\w\w/g)??[],hex=>Number.parseInt(hex,16));return new File([bytes],"minesweeper.mbf",{type:"application/\
octet-stream"})}function exporter(send,close){let text=textArea("Saved game"),result=element("span","",{role:"status"}),
format=select("Format",FORMATS,request),buttons=[button("Copy",copy),button("Save as a file",download)],warning=element(
"p","note warning",{role:"status"}),box=panel("Export",warning,format,text,element("div","bar",{},...buttons,result)),position="",
arrived=NOTHING,requests=0;text.readOnly=!0;function fill({export:save,warning:why}){text.value=save,warn(why),setText(result,
"");for(let each of buttons)setEnabled(each,save!=="")}function warn(why){setText(warning,why),text.classList.toggle("ms\
w-blurred",why!=="")}function onTaken(){text.value&&(send({type:"exported"},{errorPlace:box.errorPlace}),warn(""))}function request(){
let mine=++requests;arrived=NOTHING,fill(NOTHING);function onDone(){mine!==requests||box.element.hidden||(fill(arrived),
box.element.parentElement?.matches(":focus-within")&&!format.matches(":focus")&&text.focus(),text.select())}send({type:"\
export",format:format.value},{onDone,errorPlace:box.errorPlace})}async function copy(){text.focus(),text.select();try{await navigator.
clipboard.writeText(text.value),setText(result,"Copied."),onTaken()}catch{setText(result,"It is selected: press Ctrl+C o\
r \u2318C.")}}function download(){let file=fileOf(format.value,text.value),link=element("a","",{href:URL.createObjectURL(
file),download:file.name});link.click(),onTaken(),setTimeout(()=>URL.revokeObjectURL(link.href),6e4)}function show(snapshot){
let now=[snapshot.game,snapshot.revision,snapshot.assisted].join();now!==position&&text.value&&close(),position=now}function receive(reply){
arrived=reply}for(let type of["copy","dragstart"])text.addEventListener(type,onTaken);return{...box,onOpen:request,onClose:()=>fill(
NOTHING),show,receive}}var MAX_MEGABYTES=7;function importer(send,refuse,close){let text=textArea("Text to import"),file=element(
"input","",{type:"file",hidden:""}),load=button("Load",()=>upload(new Blob([text.value]))),choose=button("Choose a file",
()=>file.click()),keep=button("Keep playing",withdraw),replace=button("Replace",()=>send({type:"confirm",replace:!0},{errorPlace:box.
errorPlace})),words=element("span","question",{role:"alert"}),question=element("div","bar",{hidden:""},words,replace,keep),
box=panel("Import",text,element("div","bar",{},load,choose,file),question),uploaded=!1,game;text.placeholder="Paste a sa\
ve, a map, MBF as hex or a game ID";function upload(blob){if(blob.size>MAX_MEGABYTES*2**20){let why=`That is over the ${MAX_MEGABYTES}\
 MB that a notebook can send. Open it in Python with Game.load.`;refuse(why,box.errorPlace);return}let reader=new FileReader;
reader.onload=()=>{uploaded=!0,send({type:"import",data:String(reader.result).split("base64,")[1]??""},{errorPlace:box.errorPlace})},
reader.onerror=()=>refuse("The file could not be read.",box.errorPlace),reader.readAsDataURL(blob)}function withdraw(){uploaded&&
(uploaded=!1,send({type:"confirm",replace:!1}))}text.addEventListener("input",withdraw),file.addEventListener("change",()=>{
file.files?.[0]&&upload(file.files[0]),file.value=""});function show(snapshot){snapshot.game!==game&&(game=snapshot.game,
uploaded=!1,box.element.hidden||close());let asking=uploaded&&snapshot.asking;if(asking!==question.hidden)return;let hadFocus=box.
element.matches(":focus-within");question.hidden=!asking,setText(words,asking?"Replace the game under way?":""),hadFocus&&
(asking?keep:text).focus()}function onClose(){text.value="",box.clearError(),withdraw()}return{...box,onOpen:()=>text.focus(),
onClose,show}}var RULE="A game counts if you play it by hand, with no help, on a level's random board.";function bestTimes(send){let lists=element(
"div","stack times",{role:"group","aria-label":"Quickest wins"}),clear=button("Clear",()=>ask(!0)),keep=button("Keep the\
m",()=>ask(!1)),confirm=button("Clear them",()=>request(!0)),words=element("span","question",{role:"alert"},"Clear all t\
he best times? That cannot be undone."),question=element("div","bar",{hidden:""},words,confirm,keep),rule=element("p","f\
aint",{},RULE),footer=element("div","times-footer",{},rule,clear),box=panel("Best times",lists,footer,question),latest;setEnabled(
clear,!1);function ask(asking){let hadFocus=box.element.matches(":focus-within");[question.hidden,footer.hidden]=[!asking,
asking],hadFocus&&(asking?keep:clear).focus()}function request(clearing){ask(!1),send({type:"times",clear:clearing},{errorPlace:box.
errorPlace})}function receive({times,why_not_counted}){setText(rule,why_not_counted||RULE);let isCurrent=({level:level2,
no_guess})=>level2===latest?.level&&no_guess===latest.no_guess,shown=times.filter(list=>list.played||!list.no_guess);lists.
replaceChildren(...shown.toSorted((a,b)=>Number(isCurrent(b))-Number(isCurrent(a))).map(listOf)),setEnabled(clear,times.
some(list=>list.played))}function show(snapshot){let changed=snapshot.status!==latest?.status;latest=snapshot,changed&&!box.
element.hidden&&request(!1)}return{...box,onOpen:()=>request(!1),show,receive}}function listOf({level:level2,no_guess,played,
won,wins}){let name=level2.charAt(0).toUpperCase()+level2.slice(1)+(no_guess?", no guessing":""),tally=element("span","f\
aint",{},`${played} played, ${won} won`),title=element("div","times-title",{},element("b","",{},name)," ",tally);if(!wins.
length)return title;let row2=(tag,cells)=>element("tr","",{},...cells.map(cell=>element(tag,"",{},String(cell)))),rows=wins.
map((win,index)=>{let node=row2("td",[index+1,win.time,win.bbbv,win.clicks,win.is_new?"This game":win.date]);return node.
setAttribute("aria-current",String(win.is_new)),node}),head=row2("th",["#","Time","3BV","Clicks","Date"]);return element(
"div","",{},title,element("table","",{"aria-label":name},head,...rows))}function menu({send,refuse,reopen,actions,switches}){let[times,exported]=[bestTimes(send),exporter(send,()=>choose(void 0))],
games=gamesUnderWay(send,reopen),panels=[games,times,exported,importer(send,refuse,close),help()],toggleOf=panel2=>button(
panel2.name,()=>choose(panel2===chosen?void 0:panel2)),toggles=new Map(panels.map(panel2=>[panel2,toggleOf(panel2)])),group=(...entries)=>element(
"div","entries",{},...entries),[acting,switching]=[group(...actions),group(...switches)],list=element("div","menu-list",
{},acting,switching,group(...toggles.values())),node=sheet("menu","More",close,list,...panels.map(panel2=>panel2.element)),
backdrop=element("div","backdrop"),opener=button("Menu",()=>node.hidden?setOpen(!0):close()),chosen;function setOpen(open){
node.matches(":focus-within")&&opener.focus(),node.hidden=backdrop.hidden=!open,opener.setAttribute("aria-expanded",String(
open)),open&&list.querySelector("button:not([hidden])")?.focus()}function close(){choose(void 0),setOpen(!1)}function choose(next){
let last=chosen;chosen=next,last?.element.matches(":focus-within")&&toggles.get(last)?.focus();for(let[panel2,toggle2]of toggles)
panel2.element.hidden=panel2!==next,toggle2.setAttribute("aria-expanded",String(panel2===next));node.toggleAttribute("da\
ta-panel",next!==void 0),node.scrollTop=0,last?.onClose?.(),next?.onOpen?.(),next&&node.scrollIntoView({block:"nearest"})}
function show(snapshot){for(let panel2 of panels)panel2.show?.(snapshot);let entry2=toggles.get(games);entry2&&setHidden(
entry2,!snapshot.games.length&&chosen!==games)}function receive(reply){"export"in reply?exported.receive(reply):times.receive(
reply)}for(let buttons of[acting,games.element])buttons.addEventListener("click",({target})=>target.closest("button")&&close(),
!0);return backdrop.addEventListener("click",close),opener.setAttribute("aria-haspopup","dialog"),close(),{element:node,
opener,backdrop,close,show,receive}}var CONTROLS2=[["Reveal","Click, tap, Enter or Space"],["Flag","Right-click, long pr\
ess or F"],["Chord","Click a number that has all its flags, to reveal the rest around it"],["Move","Arrow keys. Escape l\
eaves the board"],["New game","The face or N"],["Pause","P"]];function help(){let entries=CONTROLS2.flatMap(([what,how])=>[
element("b","",{},what),element("span","",{},how)]);return panel("Help",element("p","",{},"Open every cell that has no m\
ine. A number counts the mines around it. (2, 5) is row 2, column 5."),element("div","how-to",{},...entries),element("p",
"",{},"3BV is the fewest reveals that clear a board, so 3BV/s compares speed on easy and hard boards."))}function oddsOf(snapshot){let{view,odds,start}=snapshot;if(!odds)return;let[rows,cols]=sizeOf(snapshot),percents=atob(odds),
percentAt=([row2,col])=>percents.charCodeAt(row2*cols+col),stateAt2=([row2,col])=>stateOf(view[row2]?.[col]),hasFigure=cell=>same(
cell,start)||block(cell).some(each=>isOpen(stateAt2(each)));function elsewhere(){for(let row2=0;row2<rows;row2++)for(let col=0;col<
cols;col++)if(canOpen(stateAt2([row2,col]))&&!hasFigure([row2,col]))return percentAt([row2,col])}return{figureAt:cell=>hasFigure(
cell)?percentAt(cell):void 0,elsewhere}}function messageLine({reopen,notes}){let note=element("p","note",{role:"status"}),warning=element("p","note warning",{role:"\
status"}),odds=element("p","odds-elsewhere faint",{role:"status"}),news=element("p","unseen",{"aria-live":"polite","aria\
-atomic":"true"}),flagging=pressVerb()==="Tap"?"A long press":"A right-click",welcome=element("p","welcome faint",{},`${pressVerb()}\
 a cell to begin. ${flagging} puts a flag.`),resume=resumeButton(reopen);function show(snapshot,pending){let text=snapshot.
paused?"":snapshot.note.text,elsewhere=snapshot.paused?void 0:oddsOf(snapshot)?.elsewhere();setData(note,"status",snapshot.
status),note.textContent!==text&&note.replaceChildren(...linesOf(text)),setText(odds,elsewhere===void 0?"":oddsElsewhere(
elsewhere)),setText(warning,snapshot.warning),setText(news,snapshot.paused?"Paused.":snapshot.news),setHidden(welcome,snapshot.
status!=="ready"||snapshot.note.text!==""||!pending.hasKernel),resume.show(snapshot,pending)}let words=element("div","wo\
rds",{},notes,warning,note,odds,welcome);return{element:element("div","message",{},words,resume.element,news),show}}function linesOf(text){
let[lead="",...details]=text.split(/(?=\n)/);return[...withWholeCells(lead),...details.map(line=>element("small","",{},line))]}var PAGE=10,LEFT=1,RIGHT=2,SWIPE=10,SAME_SPOT=24,LONG_PRESS=400,DOUBLE_CLICK=500,AFTER_TOUCH=600;function bindKeyboard(grid,actions){
grid.board.addEventListener("keydown",event=>{if(isHostKey(event))return;let key=event.key.toLowerCase(),target=destination(
key,grid.transposed(grid.cursor),event.ctrlKey||event.metaKey),action=event.ctrlKey||event.metaKey||event.altKey?void 0:
actions[key];target?(grid.focus(grid.transposed(target),{focusVisible:!0}),grid.bringIntoSight(grid.cursor),grid.nodeAt(
grid.cursor)?.scrollIntoView({block:"nearest",inline:"nearest"})):action&&!event.repeat&&action(grid.cursor),(target||action)&&
event.preventDefault()})}function destination(key,[row2,col],toCorner){return{arrowup:[row2-1,col],arrowdown:[row2+1,col],
arrowleft:[row2,col-1],arrowright:[row2,col+1],pageup:[row2-PAGE,col],pagedown:[row2+PAGE,col],home:[toCorner?0:row2,0],
end:[toCorner?1/0:row2,1/0]}[key]}function bindPointer(grid,handlers,signal){let isStray=strayPresses(grid,signal);bindMouse(
grid,handlers,isStray,signal),bindTouch(grid,handlers,isStray,signal),grid.board.addEventListener("contextmenu",event=>{
event.preventDefault(),event.stopPropagation()})}function strayPresses(grid,signal){let offBoard,repeatsIt=!1;function onPress(press){
let last=offBoard;repeatsIt=!!(last&&Math.hypot(press.clientX-last.clientX,press.clientY-last.clientY)<SAME_SPOT&&press.
timeStamp-last.timeStamp<DOUBLE_CLICK),offBoard=repeatsIt||!grid.cellOf(press)?press:void 0}return window.addEventListener(
"pointerdown",onPress,{signal,capture:!0}),()=>repeatsIt}function bindMouse(grid,handlers,isStray,signal){let button2=null,
pressedAt=-1/0,touchedAt=-1/0,echoesTouch=event=>event.timeStamp-touchedAt<AFTER_TOUCH;for(let type of["pointerdown","po\
interup"])grid.board.addEventListener(type,event=>{event.pointerType==="touch"&&(touchedAt=event.timeStamp)});function end(cell){
button2&&(cell?handlers.release(button2,cell):handlers.hold(button2,null),button2=null)}grid.board.addEventListener("mou\
sedown",event=>{let cell=grid.cellOf(event);!cell||event.button>2||(event.preventDefault(),event.stopPropagation(),!(echoesTouch(
event)||isStray())&&(grid.focus(cell,{focusVisible:!1}),event.button===1||event.buttons===(LEFT|RIGHT)?button2="both":button2=
event.button===2||event.ctrlKey||event.metaKey?"secondary":"primary",handlers.hold(button2,cell)))});let anywhere={signal,
capture:!0};window.addEventListener("mousemove",event=>{event.buttons||end(null),button2&&handlers.hold(button2,grid.cellOf(
event))},anywhere),window.addEventListener("mouseup",event=>end(grid.cellOf(event)),anywhere);for(let type of["mouseup",
"pointerup"])grid.board.addEventListener(type,event=>{pressedAt=event.timeStamp});grid.board.addEventListener("click",event=>{
let cell=grid.cellOf(event),alone=!event.detail&&event.timeStamp-pressedAt>100&&!echoesTouch(event);cell&&alone&&handlers.
release("primary",cell)})}function bindTouch(grid,handlers,isStray,signal){let longPress=timer(signal),touch=null;function end(button2){
touch&&(longPress.stop(),button2?handlers.release(button2,touch.cell):handlers.hold("primary",null),touch=null)}grid.board.
addEventListener("pointerdown",event=>{let cell=grid.cellOf(event);event.pointerType!=="touch"||!cell||(event.preventDefault(),
end(),!(!event.isPrimary||isStray())&&(touch={cell,x:event.clientX,y:event.clientY},handlers.hold("primary",cell),longPress.
set(LONG_PRESS,()=>end("secondary"))))}),grid.board.addEventListener("pointermove",event=>{touch&&Math.hypot(event.clientX-
touch.x,event.clientY-touch.y)>SWIPE&&end()}),grid.board.addEventListener("pointerup",event=>{end(touch&&same(grid.cellOf(
event),touch.cell)?"primary":void 0)}),grid.board.addEventListener("pointercancel",()=>end())}var COVERED={state:"covered",marks:""};function minefield(first,send,options,signal){let grid=new Grid("Minefield",signal),
snapshot=first,pressed=[],borrowed,pointedFor="";grid.element.classList.add("msw-minefield");function moveFor(button2,[row2,
col]){return button2==="both"||button2==="primary"&&isOpen(stateOf(snapshot.view[row2]?.[col]))?"chord":button2==="secon\
dary"||options.flagMode()?"flag":"reveal"}function cellsUnder(button2,cell){return!cell||isOver(snapshot)?[]:{reveal:[cell],
chord:block(cell),flag:[]}[moveFor(button2,cell)]}function hold(button2,cell){for(let node of pressed)delete node.dataset.
pressed;pressed=cellsUnder(button2,cell).flatMap(each=>grid.nodeAt(each)??[]);for(let node of pressed)node.dataset.pressed=
"";options.onHold(pressed.length>0)}function release(button2,cell){!borrowed&&!snapshot.paused&&send({type:moveFor(button2,
cell),cell}),hold(button2,null)}let primary=cell=>release("primary",cell);bindPointer(grid,{hold,release},signal),bindKeyboard(
grid,{enter:primary," ":primary,f:cell=>release("secondary",cell)});function draw(lookOf2){let{side,boardHeight,turned}=options.
layout();grid.element.style.maxHeight=`${boardHeight}px`,grid.show(...sizeOf(snapshot),side,lookOf2,turned)}function show(next,{
waiting}){snapshot=next,draw(borrowed??looks(next,waiting)),grid.board.classList.toggle("msw-won",next.status==="won");let{
cell,text,hints}=next.note,occasion=[next.game,hints,cell,text].join();if(occasion===pointedFor)return;pointedFor=occasion;
let explosion=explosionIn(next);explosion?grid.point(explosion,1):cell&&grid.point(cell)}function lend(lookOf2,pointAt){
borrowed=lookOf2,lookOf2&&draw(lookOf2),pointAt&&grid.point(pointAt)}return{element:grid.element,show,lend,focus:()=>grid.
focus(grid.cursor)}}function explosionIn({view,status}){if(status!=="lost")return;let row2=view.findIndex(line=>line.includes(
"!"));return[row2,view[row2]?.indexOf("!")??0]}function looks(snapshot,waiting){if(snapshot.paused)return()=>COVERED;let{
view,note,mine_map,start}=snapshot,[rows,cols]=sizeOf(snapshot),odds=oddsOf(snapshot),placeOf=([row2,col])=>row2*cols+col,
flagged=new Map,marked=new Map,stateAt2=cell=>flagged.get(placeOf(cell))??stateOf(view[cell[0]]?.[cell[1]]),onBoard=([row2,
col])=>row2>=0&&row2<rows&&col>=0&&col<cols;for(let cell of note.named)marked.set(placeOf(cell),"named");for(let cell of note.
mines)marked.set(placeOf(cell),"proved");for(let cell of note.numbers)marked.set(placeOf(cell),"reason");note.cell&&marked.
set(placeOf(note.cell),"hint"),start&&marked.set(placeOf(start),note.hints&&same(start,note.cell)?"hint start":"start");
for(let gesture of isOver(snapshot)?[]:waiting)if(gesture.type==="flag")flagged.set(placeOf(gesture.cell),afterFlag(stateAt2(
gesture.cell),snapshot.question_marks));else if(gesture.type==="reveal"||gesture.type==="chord"){let cells=gesture.type===
"chord"?block(gesture.cell).filter(onBoard):[gesture.cell];for(let cell of cells)canOpen(stateAt2(cell))&&marked.set(placeOf(
cell),"pending")}return cell=>{let[place,state]=[placeOf(cell),stateAt2(cell)],marks=marked.get(place)??"";mine_map&&!isOpen(
state)&&!isOver(snapshot)&&mine_map[cell[0]]?.[cell[1]]==="*"&&(marks=`${marks} mine`.trim());let tone=marks.startsWith(
"hint")?note.kind:marks.startsWith("start")?"safe":void 0,isWrongFlag=tone==="safe"&&(state==="flag"||state==="wrong-fla\
g"),figure=canOpen(state)?odds?.figureAt(cell):void 0;return{state,marks,tone:isWrongFlag?"mistake":tone??void 0,odds:figure}}}
function afterFlag(state,questionMarks){return{covered:"flag",flag:questionMarks?"question":"covered",question:"covered"}[state]??
state}var[GAP,PANE_GAP]=[16,8],RULER_HEIGHT=14,BESIDE_FROM=580,SHORT_BELOW=330,[DETAIL_SHARE,DETAIL_WIDTH]=[.42,350],NARROWEST_PANE=200,
COUNTS_WIDTH={beside:260,short:140},SENTENCE_HEIGHT={alone:44,sideBySide:59},COUNTS_HEIGHT=36,AROUND_A_BOARD=72,LEGEND_HEIGHT=62,
LEGEND_BESIDE={width:140,moreHeight:56},DETAIL_HEIGHT=390,SMALLEST_CELL2={wide:6,sideBySide:3,narrow:11},LARGEST_CELL={tall:96,
short:48},TINY_CELL=10,[LINE_HEIGHT2,ROW_HEIGHT]=[17,18],[LETTER_WIDTH2,GUTTER]=[7,40],AROUND_THE_CODE=20,AROUND_THE_CALLS=72,
[MEMORY_SHARE,MEMORY_WIDTH]=[.34,200],SPLIT_FROM=480;function layoutOf(content,room){let isWide=room.width>=BESIDE_FROM,
beside={...room,width:room.width-Math.min(room.width*DETAIL_SHARE,DETAIL_WIDTH)-GAP};if(!content.hasDetail||!isWide||narrowestPane(
content)>beside.width)return boardsFirst(content,room,isWide);let isShort=room.height<SHORT_BELOW,panes=panesIn(beside,content,
isWide),needed=Math.max(boardWidth(content,panes.side),COUNTS_WIDTH[isShort?"short":"beside"]),paneWidth=Math.min(panes.
paneWidth,needed),boardsWidth=panes.across*(paneWidth+PANE_GAP)-PANE_GAP,isLegendBeside=panes.across<content.boards,sentenceHeight=SENTENCE_HEIGHT[content.
boards>1?"sideBySide":"alone"],height=room.height-sentenceHeight-(isLegendBeside?LEGEND_BESIDE.moreHeight:0),detail2={width:room.
width-GAP-boardsWidth,height},arrangement=isShort&&detail2.width>=SPLIT_FROM?"short":"beside";return{...panes,paneWidth,
arrangement,boardsWidth,detail:detail2,isLegendBeside}}function boardsFirst(content,room,isWide){let panes=panesIn(room,
content,isWide),width=room.width-GAP-LEGEND_BESIDE.width,narrower=panesIn({...room,width},content,isWide),costsNothing=narrower.
across===panes.across&&boardWidth(content,panes.side)<=narrower.paneWidth,isLegendBeside=isWide&&!content.hasDetail&&panes.
across<content.boards&&costsNothing;return{...isLegendBeside?{...narrower,boardsWidth:width}:{...panes,boardsWidth:room.
width},arrangement:"narrow",detail:{width:room.width,height:DETAIL_HEIGHT},isLegendBeside}}var boardWidth=({rows,cols},side)=>cols*
side+widthOfNumbers(Math.floor(rows),!1),narrowestPane=content=>Math.max(NARROWEST_PANE,boardWidth(content,content.cellSize??
0));function panesIn(room,content,isWide){let fitting=Math.floor((room.width+PANE_GAP)/(narrowestPane(content)+PANE_GAP)),
best=panesAcross(1,room,content);for(let across=2;across<=Math.min(fitting,content.boards);across++){let next=panesAcross(
across,room,content),savesARow=Math.ceil(content.boards/across)<Math.ceil(content.boards/best.across),isNeeded=content.boards>
2*best.across;savesARow&&(isNeeded||next.side>=best.side)&&(best=next)}let smallest=isWide?SMALLEST_CELL2[content.boards>
1?"sideBySide":"wide"]:SMALLEST_CELL2.narrow;return{...best,side:content.cellSize??Math.max(best.side,smallest)}}function panesAcross(across,room,content){
let paneWidth=(room.width+PANE_GAP)/across-PANE_GAP,height=heightForCells(across,room,content),largest=LARGEST_CELL[room.
height<SHORT_BELOW?"short":"tall"],byWidth=(paneWidth-boardWidth(content,0))/content.cols,side=content.cellSize??Math.floor(
Math.min(byWidth,height/content.rows,largest)),hasSpareRows=height-content.rows*side>=2*ROW_HEIGHT;return{across,paneWidth,
side,textRows:hasSpareRows?2:1}}function heightForCells(across,{height},{boards}){return boards===1?height-SENTENCE_HEIGHT.
alone-COUNTS_HEIGHT-RULER_HEIGHT:(across<boards?(height+LEGEND_HEIGHT-PANE_GAP)/2:height)-AROUND_A_BOARD-RULER_HEIGHT}function shareDetail({
arrangement,detail:detail2},letters,depth){let codeRowsIn=height=>Math.max(Math.floor((height-AROUND_THE_CODE)/LINE_HEIGHT2),
3),callRowsIn=height=>Math.floor((height-AROUND_THE_CALLS)/ROW_HEIGHT),rowsOf=length=>1+Math.floor(length*LETTER_WIDTH2/
(detail2.width-GUTTER)),isSplit=arrangement==="short"&&letters.length>0,codeHeight=isSplit?0:letters.reduce((height,length)=>height+
rowsOf(length)*LINE_HEIGHT2,0),spare=callRowsIn(detail2.height-codeHeight-AROUND_THE_CODE),least=depth!==void 0&&detail2.
height>=SHORT_BELOW?5:3,most=depth===void 0?5:Math.min(Math.max(depth,3),9),callRows=Math.min(Math.max(spare,least),most),
memoryHeight=callRows*ROW_HEIGHT+AROUND_THE_CALLS,codeRows=codeRowsIn(isSplit?detail2.height:detail2.height-memoryHeight),
memoryWidth=isSplit?Math.max(detail2.width*MEMORY_SHARE,MEMORY_WIDTH):detail2.width;return{codeRows,callRows,memoryWidth}}var NO_KIND=[-1,"",[]],nameOf=cell=>`(${cell[0]}, ${cell[1]})`,lastStep=recording=>recording.step_kinds.length-1,itemOf=(recording,index=-1)=>recording.
items[index]??[""],cellOf=(recording,index)=>itemOf(recording,index)[1]??null,cellAt=(recording,step)=>cellOf(recording,
recording.cells[step]),kindAt=({kinds,step_kinds},step)=>kinds[step_kinds[step]??0]??NO_KIND;function filled(template,cell,valueNamed){
let fill=name=>name?valueNamed(name):cell?nameOf(cell):"";return template.split("\0").map((piece,index)=>index%2?fill(piece):
piece).join("")}function countUpTo(steps,step){let[low,high]=[0,steps.length];for(;low<high;){let middle=low+high>>1;(steps[middle]??
0)<=step?low=middle+1:high=middle}return low}var upTo=(entries,step)=>entries.filter(([when])=>when<=step);function applyEdit(held,[
,,at,removed,added]){if(added.length<1e3)return held.splice(at,removed,...added);let rest=held.splice(at);for(let item of added.
concat(rest.slice(removed)))held.push(item);return rest.slice(0,removed)}function containersAt(recording,step){let contents=recording.
containers.map(()=>[]),waiting=contents.filter((_,index)=>recording.containers[index]?.[2]==="waiting"),edits=upTo(recording.
edits,step),mostWaiting=0;for(let[index,edit]of edits.entries())if(applyEdit(contents[edit[1]]??[],edit),edits[index+1]?.[0]!==
edit[0])for(let held of waiting)mostWaiting=Math.max(mostWaiting,held.length);return{containers:recording.containers.map(
([name,kind,role],index)=>({name,kind,role,items:(contents[index]??[]).map(item=>itemOf(recording,item))})),mostWaiting}}
function framesAt(recording,step){let{calls,values,assigned}=recording,frames=[],latest=new Map,[begun,read,deepest]=[0,
0,0];function assign(frame3,name,value){value===-1?frame3.values.delete(name):frame3.values.set(name,value);let identity=values[value]?.[1];
identity&&latest.set(identity,value)}for(let now=1;now<=step;now++){for(;(frames.at(-1)?.call[1]??now)<now;)frames.pop();
let call=calls[begun];if(call?.[0]===now){let frame4={call,line:-1,values:new Map};for(let[name,value]of call[6])assign(
frame4,name,value);deepest=Math.max(deepest,frames.push(frame4)),begun++}let[frame3,kind]=[frames.at(-1),kindAt(recording,
now)];if(frame3){frame3.line=kind[0];for(let name of kind[2])assign(frame3,name,assigned[read++]??-1)}}return{frames,deepest,
textOf:(value=-1)=>values[latest.get(values[value]?.[1]??0)??value]?.[0]??"unset"}}function updatesAt({opens,opened,labels},step){
let updates=opened.slice(0,countUpTo(opens,step));return new Map(updates.map((cell,order)=>[nameOf(cell),{order,label:labels[order]??
null}]))}function parentsAt(recording,step){let parents=new Map;for(let[,parent,child]of upTo(recording.arrows,step)){let[
from,[name,to]]=[cellOf(recording,parent),itemOf(recording,child)];from&&to&&parents.set(name,[from,to])}return parents}
function cellInTurn(recording,step){let began=recording.turns[countUpTo(recording.turns,step)-1];if(began===void 0||step===
lastStep(recording))return null;let[cell=null,...since]=recording.cells.slice(began,step+1).map(item=>cellOf(recording,item));
return since.some(each=>cell&&each&&distance(cell,each)>2)?null:cell}var distance=(one,other)=>Math.max(Math.abs(one[0]-
other[0]),Math.abs(one[1]-other[1]));function wayTo(end,parents){let way=new Map;for(let cell=end??void 0;cell&&!way.has(
nameOf(cell));cell=parents.get(nameOf(cell))?.[0])way.set(nameOf(cell),cell);return[...way.values()].reverse()}function stateAt(recording,step){
let[line,template,assigns,decided]=kindAt(recording,step),[cell,opened]=[cellAt(recording,step),updatesAt(recording,step)],
{containers,mostWaiting}=containersAt(recording,step),{frames,deepest,textOf:textOf3}=framesAt(recording,step),running=frames.
at(-1);function callOf(frame3){let[,,name,args,item]=frame3.call;return{name,arguments:args,cell:cellOf(recording,item),
line:frame3.line,get variables(){return[...frame3.values].filter(([,value])=>recording.values[value]?.[2]===2).map(([each,
value])=>{let changed=frame3===running&&assigns.includes(each);return{name:recording.names[each]??"",value:textOf3(value),
changed}})}}}function held(role){return containers.flatMap(container2=>container2.role===role?container2.items:[]).flatMap(
([,each])=>each?[each]:[])}let calls=frames.map(callOf),path=frames.flatMap(({call},index)=>call[5]&&calls[index]?.cell?
[calls[index].cell]:[]),waiting=new Set([...held("waiting"),...path].map(nameOf)),parents=parentsAt(recording,step);return{
line,cell,sentence:filled(template,cell,name=>textOf3(running?.values.get(recording.names.indexOf(name)))),decided:decided?
{value:decided[0],part:decided[1]}:null,opened,openings:opened.size,groups:recording.names_groups?new Set(Array.from(opened.
values()).flatMap(({label})=>label??[])).size:null,waiting,seen:new Set(held("seen").map(nameOf)),numbers:new Map(upTo(recording.
numbers,step).map(([,item,number])=>[itemOf(recording,item)[0],number])),path,way:wayTo(cellInTurn(recording,step),parents),
route:step>=recording.route[0]?recording.route[1]:[],arrows:[...waiting].flatMap(name=>parents.has(name)?[parents.get(name)]:
[]),calls,variables:calls.at(-1)?.variables??[],containers,looks:upTo(recording.looks,step).reduce((sum,[,count2])=>sum+
count2,0),peak:Math.max(mostWaiting,recording.measure==="depth"?deepest:0),printed:upTo(recording.prints,step).reduce((all,[
,text])=>all+text,""),stopped:!recording.finished&&step>=lastStep(recording)?recording.ending:""}}function stepOnLine(recording,line,from){
let lines=recording.step_kinds.map((_,step)=>kindAt(recording,step)[0]);return[lines.indexOf(line,from+1),lines.lastIndexOf(
line)].find(step=>step!==-1)}var SVG="http://www.w3.org/2000/svg",CELL=100,CLEARANCE=29,LIFT=29,HEAD=12,FRAME_INSET=5,MARGIN=.5,WIDEST_MARGIN=24,margins=new WeakMap,
sizeOf2=({grid})=>[grid.length,[...grid[0]??""].length];function isOffTheBoard(lesson,cell){let[rows,cols]=sizeOf2(lesson);
return cell!==null&&(Math.min(...cell)<0||cell[0]>=rows||cell[1]>=cols)}function marginOf(lesson){if(!margins.has(lesson)){
let cells=lesson.recordings.flatMap(each=>Array.from(new Set(each.cells),item=>cellOf(each,item)));margins.set(lesson,cells.
some(cell=>isOffTheBoard(lesson,cell))?MARGIN:0)}return margins.get(lesson)??0}function extentOf(lesson){let[[rows,cols],
margin]=[sizeOf2(lesson),marginOf(lesson)];return[rows+2*margin,cols+2*margin]}function arrowsOf({arrows,path,way,route},order){
let along=cells=>cells.slice(1).map((to,index)=>[cells[index]??to,to]);return order?{live:[],path:[],route:[]}:route.length?
{live:[],path:[],route:along(route)}:{live:arrows,path:along(path.length?path:way),route:[]}}function arrowLayer(){let node=document.
createElementNS(SVG,"svg");node.classList.add("msw-arrows"),node.ariaHidden="true";let paths=["outside","halo","live","p\
ath","route"].map(kind=>{let path=node.appendChild(document.createElementNS(SVG,"path"));return path.dataset.arrows=kind,
[kind,path]});function show({lesson,state,order,layout:{side}},looks2){let onColors=looks2.some(({colors})=>colors),lift=looks2.
some(({text=""})=>text.length>2)?LIFT:0,[rows,cols]=sizeOf2(lesson),pixels=Math.min(Math.floor(side*marginOf(lesson)),WIDEST_MARGIN),
margin=pixels*CELL/side,[width,height]=[cols*side+2*pixels,rows*side+2*pixels];node.parentElement?.style.setProperty("--\
msw-margin",`${pixels}px`),node.setAttribute("viewBox",`${-margin} ${-margin} ${cols*CELL+2*margin} ${rows*CELL+2*margin}`),
node.style.cssText=`--msw-pixel: ${CELL/side}px; width: ${width}px; height: ${height}px`,node.toggleAttribute("data-on-c\
olors",onColors);function span(index,count2){return index<0?[-margin,0]:index<count2?[index*CELL,(index+1)*CELL]:[count2*
CELL,count2*CELL+margin]}let middle=([start,end])=>(start+end)/2,centre=([row2,col])=>[middle(span(col,cols)),middle(span(
row2,rows))],shapeOf=arrows=>arrows.map(([from,to])=>arrow(centre(from),centre(to),lift)).join(""),{live,path,route}=arrowsOf(
state,order),shapes={live:shapeOf(live),path:shapeOf(path),route:shapeOf(route)},halo=onColors&&side>TINY_CELL?Object.values(
shapes).join(""):"",{cell}=state,outside=cell&&isOffTheBoard(lesson,cell)?frame2(span(cell[1],cols),span(cell[0],rows)):
"";for(let[kind,each]of paths)each.setAttribute("d",{...shapes,halo,outside}[kind])}return{element:node,show}}function frame2([
left,right],[top,bottom]){return`M${left+FRAME_INSET} ${top+FRAME_INSET}H${right-FRAME_INSET}V${bottom-FRAME_INSET}H${left+
FRAME_INSET}z`}function arrow([fromX,fromY],[toX,toY],lift){let length=Math.hypot(toX-fromX,toY-fromY);if(!length)return"";
let[right,down]=[(toX-fromX)/length,(toY-fromY)/length],endY=down?toY:toY-lift,point=(back,aside=0)=>`${Math.round(toX-right*
back+down*aside)} ${Math.round(endY-down*back-right*aside)}`,clear=CLEARANCE*Math.min(length/CELL,Math.SQRT2),tip=point(
clear);return`M${point(length-clear)} ${tip}M${point(clear+HEAD,HEAD)} ${tip} ${point(clear+HEAD,-HEAD)}`}var SPEEDS=[1,4,15,60,250,1e3,5e3],FRAME=1e3/60;function modeSwitch(name,onChange){let[first=name]=name.split(" "),{label,
input}=toggle(first,onChange);return label.append(element("span","rest",{},name.slice(first.length))),Object.assign(label,
{className:"msw-mode-switch",title:name}),input.ariaLabel=name,{label,input}}function controls2(goTo,switches,signal){let ticks=timer(
signal),[step,last,limit]=[0,0,0],opens=[],playing=!1;function setPlaying(on){playing=on,setIcon(play,on?"pause":"play",
on?"Pause":"Play"),on?tick(performance.now()):ticks.stop()}function tick(lastDue){let pause2=1e3/Number(speed.value);ticks.
set(Math.max(lastDue+pause2-performance.now(),FRAME),()=>{let lines=Math.max(1,Math.floor((performance.now()-lastDue)/pause2));
goTo(Math.min(step+lines,limit)),step<limit?tick(lastDue+lines*pause2):setPlaying(!1)})}function togglePlaying(){!playing&&
step===last&&goTo(0),setPlaying(!playing)}function jump(to){setPlaying(!1),goTo(Math.max(0,Math.min(to,limit)))}let previousCell=()=>jump(
opens.findLast(each=>each<step)??0),nextCell=()=>jump(opens.find(each=>each>step)??last),backwards=[iconButton("previous\
-cell","Previous opened cell",previousCell),iconButton("previous","Previous line",()=>jump(step-1))],forwards=[iconButton(
"next","Next line",()=>jump(step+1)),iconButton("next-cell","Next opened cell",nextCell)],play=iconButton("play","Play",
togglePlaying);play.classList.add("msw-primary");let speeds=SPEEDS.map(rate=>[String(rate),`${rate} ${rate>1?"lines":"li\
ne"}/s`]),speed=select("Speed",speeds,()=>setPlaying(playing));speed.value="15";let slider=element("input","slider",{type:"\
range","aria-label":"Step",min:0});slider.addEventListener("input",()=>jump(slider.valueAsNumber));let position=element(
"span","position");function onKey(event){if(!(event.defaultPrevented||event.target instanceof HTMLSelectElement||isHostKey(
event))){if(event.key==="ArrowLeft")event.shiftKey?previousCell():jump(step-1);else if(event.key==="ArrowRight")event.shiftKey?
nextCell():jump(step+1);else if(event.key===" "&&event.target===slider)togglePlaying();else return;event.preventDefault()}}
function show(at,times,stop=times.last){[step,last,limit,opens]=[at,times.last,stop,times.opens],slider.max=String(last),
slider.value=String(step),setText(position,`${step} / ${last}`),position.style.minWidth=`${2*String(last).length+2}ch`;for(let each of backwards)
setEnabled(each,step>0);for(let each of forwards)setEnabled(each,step<last)}let buttons=element("div","transport",{},...backwards,
play,...forwards),track=element("div","track",{},slider,position);return{element:element("div","playback",{},buttons,speed,
track,element("div","modes",{},...switches)),slider,onKey,show,play(linesASecond){speed.value=String(linesASecond),setPlaying(
!0)},pause:()=>setPlaying(!1),isPlaying:()=>playing}}function callList(onPick){let list=element("ol","",{"aria-label":"Calls"}),depth=element("span","faint"),node=element("d\
iv","calls",{},element("div","heading",{},element("b","",{},"Calls"),depth),list);function show(calls,source,rows){function item({
name,arguments:given,line},index){let text=`${name}(${given})`,where=element("span","faint",{},source[line]?` line ${source[line].
number}`:""),attributes={title:text,"data-call":index,"aria-pressed":String(index===calls.length-1)};return row(attributes,
()=>pick(index),element("span","signature",{},text),where)}let items=(start,end)=>calls.slice(start,end).map((call,at)=>item(
call,start+at)),head=Math.round(rows/4),folded=calls.length-rows+1,hadFocus=list.matches(":focus-within");if(depth.textContent=
calls.length?` ${calls.length.toLocaleString("en")} deep`:" none",calls.length<=rows)list.replaceChildren(...items(0,rows));else{
let fold=row({"data-fold":""},unfold,`\u2026 ${folded.toLocaleString("en")} more calls \u2026`);list.replaceChildren(...items(
0,head),fold,...items(head+folded,calls.length))}hadFocus&&(buttonOf(calls.length-1)??node.closest(".msw-frame"))?.focus();
function unfold(){list.replaceChildren(...items(0,calls.length)),buttonOf(head)?.focus()}}let buttonOf=index=>list.querySelector(
`[data-call="${index}"]`);function pick(index){list.querySelector('[aria-pressed="true"]')?.setAttribute("aria-pressed",
"false"),buttonOf(index)?.setAttribute("aria-pressed","true"),onPick(index)}return{element:node,show}}function row(attributes,onClick,...content){
let item=element("li","",{},element("button","call",{type:"button",...attributes},...content));return item.addEventListener(
"click",onClick),item}function withOverflowSigns(name,scroller,signal){let[above,below]=[sign("\u2191 more",-1),sign("\u2193 more",1)];function sign(text,direction){
let node=element("span","more",{"aria-hidden":"true","data-direction":direction,hidden:""},text);return node.addEventListener(
"click",()=>scroller.scrollBy(0,direction*scroller.clientHeight*2/3)),node}function update(){let{scrollTop,scrollHeight,
clientHeight}=scroller;above.hidden=scrollTop<1,below.hidden=scrollHeight-scrollTop-clientHeight<=1}return scroller.addEventListener(
"scroll",update,{passive:!0}),onResize(scroller,signal,update),{element:element("div",`overflow ${name}`,{},scroller,above,
below),update}}var MARGIN2=34;function code(onRunTo,signal){let node=element("div","code",{role:"group"}),box=withOverflowSigns("listin\
g",node,signal),lines=[],source=[],lit=-1,suspect=()=>lines.find(each=>"suspect"in each.dataset);function newLine(text,index,isSuspect){
let line=element("div","line",{"data-number":text.number||""},...spansOf(text));return line.textContent?.trim()&&(Object.
assign(line,{role:"button",tabIndex:-1,title:"Run to this line"}),isSuspect&&(line.dataset.suspect="",line.title="The ch\
ecker points at this line. Run to it"),line.addEventListener("click",({detail:detail2})=>(detail2>1||!getSelection()?.toString())&&
onRunTo(index))),line}function setTabStop(line){node.querySelector('[tabindex="0"]')?.setAttribute("tabindex","-1"),line?.
setAttribute("tabindex","0")}node.addEventListener("scroll",hideFragments,{passive:!0}),node.addEventListener("focusin",
({target})=>setTabStop(target)),node.addEventListener("keydown",event=>{if(isHostKey(event))return;let focused=event.target,
buttons=lines.filter(line=>line.role),at=buttons.indexOf(focused),to={ArrowUp:at-1,ArrowDown:at+1,Home:0,End:buttons.length-
1}[event.key];if(to!==void 0)buttons[to]?.focus();else if(event.key==="Enter"||event.key===" ")onRunTo(lines.indexOf(focused));else
return;event.preventDefault()});function light(index,spot){let[line,text]=[lines[index],source[index]];!line||!text||(line.
ariaCurrent=spot?"step":null,line.toggleAttribute("data-waits",spot?.waits===!0),(spot?.decided||line.querySelector("[da\
ta-decided]"))&&line.replaceChildren(...spansOf(text,spot?.decided)))}function show(recording,spot){source!==recording.source&&
(source=recording.source,lines=source.map((text,index)=>newLine(text,index,index===recording.suspect)),node.setAttribute(
"aria-label",`Code of ${recording.name}`),node.style.setProperty("--msw-digits",`${String(Math.max(...source.map(({number})=>number))).
length}ch`),node.style.setProperty("--msw-indent",`${200/indentUnit(source)}%`),node.replaceChildren(...lines)),box.element.
hidden=lines.length===0,light(lit),lit=spot.line,light(lit,spot),node.matches(":focus-within")||setTabStop(lines[lit]??lines.
find(each=>each.role))}function hideFragments(){let{top,bottom}=node.getBoundingClientRect(),pinned=suspect()?.getBoundingClientRect(),
edges=pinned?[top,bottom,pinned.top,pinned.bottom]:[top,bottom],isCut=rect=>edges.some(edge=>rect.top+1<edge&&edge<rect.
bottom-1),rects=lines.map(line=>line.getBoundingClientRect());for(let[index,rect]of rects.entries()){let couldShowWhole=rect.
height<=bottom-top-(pinned?.height??0);lines[index]?.toggleAttribute("data-fragment",index!==lit&&couldShowWhole&&isCut(
rect))}}function bringIntoSight(){let line=lines[lit],margin=MARGIN2+(suspect()?.offsetHeight??0);line&&(node.scrollTop=
scrollToShow(node.scrollTop,node.clientHeight,line.offsetTop,line.offsetHeight,margin)),hideFragments(),box.update()}return{
element:box.element,show,bringIntoSight}}var textOf2=({tokens})=>tokens.map(([,text])=>text).join(""),lettersIn=line=>textOf2(
line).length-indentOf(line)/2,indentOf=line=>Math.max(textOf2(line).search(/\S/),0),indentUnit=source=>source.some(line=>indentOf(
line)===2)?2:4,withJoints=text=>text.split(/(->|\]\[)/).map((each,index)=>index%2?element("span","joint",{},each):each);
function spansOf(line,decided){return[element("span","indent",{},textOf2(line).slice(0,indentOf(line))),statementOf(line,
decided)]}function statementOf(line,decided){let[text,indent]=[textOf2(line),indentOf(line)];function between(start2,end){
let at=0;return line.tokens.flatMap(([kind,token])=>{let piece=token.slice(Math.max(start2-at,0),Math.max(end-at,0));return at+=
token.length,piece?element("span","",kind?{"data-token":kind}:{},...withJoints(piece)):[]})}let start=decided?text.indexOf(
decided.part):-1,pieces=between(indent,text.length);if(decided&&start>=0){let end=start+decided.part.length,part=element(
"span","",{"data-decided":String(decided.value)},...between(start,end));pieces=[...between(indent,start),part,...between(
end,text.length)]}return element("span","statement",{},...pieces)}var LETTER_WIDTH3=6.7,CHIP_EDGES=11,FOLD_WIDTH=45,LONG_VALUE=12,ORDERS={list:"first to last",deque:"front to back"};function memory(calls,signal){
let variables=element("div","variables",{role:"group","aria-label":"Variables"}),scope=element("div","scope",{},heading(
"Variables"),variables),[waiting,others]=[element("div","containers"),element("div","containers")],printed=element("div",
"printed",{role:"group","aria-label":"Printed",tabindex:0}),output=element("div","",{},heading("Printed so far"),printed),
node=element("div","memory",{role:"group","aria-label":"Memory",tabindex:0});node.append(calls,waiting,scope,others,output);
let box=withOverflowSigns("held",node,signal);function show(state,held,width){let isLong=({value})=>+(value.length>LONG_VALUE);
variables.replaceChildren(...held.toSorted((one,other)=>isLong(one)-isLong(other)).map(variable)),scope.hidden=held.length===
0;let waits=({role})=>role==="waiting";waiting.replaceChildren(...state.containers.filter(waits).map(each=>container(each,
width,2))),others.replaceChildren(...state.containers.filter(each=>!waits(each)).map(each=>container(each,width,1))),output.
hidden=!state.printed,printed.textContent!==state.printed&&(setText(printed,state.printed),printed.scrollTop=printed.scrollHeight)}
return{element:box.element,show,showOverflow:box.update}}var heading=text=>element("div","heading",{},element("b","",{},
text));function variable({name,value,changed}){let text=[element("b","",{},name),` = ${value}`];return changed?element("\
mark","variable",{"data-variable":name,"data-changed":"",title:"Just changed"},...text):element("span","variable",{"data\
-variable":name},...text)}function container({name,kind,role,items},width,rows){let count2=`${items.length.toLocaleString(
"en")} ${items.length===1?"item":"items"}`,about=[kind,count2,items.length>1&&ORDERS[kind]].filter(Boolean),title=[element(
"b","name",{},name),element("span","faint",{},` ${about.join(", ")}`)];return element("div","container",{"data-name":name,
"data-role":role},element("div","heading",{},...title),element("div","chips",{},...chipsOf(items,width,rows)))}function chipsInRows({
name,role,items},width,rows){let chips=chipsOf(items,width-(name.length+1)*LETTER_WIDTH3,rows),content=chips.length?chips:
[element("span","faint",{},"none")],parts=[element("b","name",{},name),element("div","chips",{},...content)];return element(
"div","queue",{"data-name":name,"data-role":role},...parts)}function chipsOf(items,width,rows){let letters=Math.max(items[0]?.[0].
length??0,items.at(-1)?.[0].length??0)+.5,inRow=room=>Math.floor(room/(letters*LETTER_WIDTH3+CHIP_EDGES)),chips=some=>some.
map(([text])=>element("span","chip",{},text));if(items.length<=Math.max(rows*inRow(width),2))return chips(items);let kept=Math.
max((rows-1)*inRow(width)+inRow(width-FOLD_WIDTH),2),fold=element("span","faint",{},`+${items.length-kept}`);return[...chips(
items.slice(0,Math.ceil(kept/2))),fold,...chips(items.slice(-Math.floor(kept/2)))]}function withCode(sentence){let quote=mark=>element("span","unseen",{},mark);return sentence.split(/\u201c(.*?)\u201d/).
map((text,index)=>index%2?element("span","quoted",{},quote("\u201C"),text,quote("\u201D")):text)}function waitingSentence(outer,inner,source){
let quoted=call=>`\u201C${call.name}(${call.arguments})\u201D`,number=source[outer.line]?.number;return`${quoted(outer)}\
 is waiting${number?` at line ${number}`:""} for ${quoted(inner)} to return.`}function detail({onRunTo,onPickCall},signal,newListing=code){let sentence=element("p","sentence"),[listing,calls]=[newListing(
onRunTo,signal),callList(pickCall)],held=memory(calls.element,signal),node=element("div","detail",{},listing.element??"",
held.element),scene,peak=0,memoryWidth=0;function show(next){next.recording!==scene?.recording&&(peak=stateAt(next.recording,
lastStep(next.recording)).peak),scene=next;let{recording,state,layout}=scene,recurses=recording.measure==="depth",letters=listing.
element?recording.source.map(lettersIn):[],shares=shareDetail(layout,letters,recurses?peak:void 0);memoryWidth=shares.memoryWidth,
node.style.setProperty("--msw-detail-height",`${layout.detail.height}px`),node.style.setProperty("--msw-memory-width",`${memoryWidth}\
px`),node.style.setProperty("--msw-code-rows",String(shares.codeRows)),node.style.setProperty("--msw-call-rows",String(shares.
callRows)),calls.show(state.calls,recording.source,shares.callRows),calls.element.hidden=!recurses&&state.calls.length<2,
showCall(state.calls.length-1)}function showCall(index){let{recording,state}=scene,[call,inner]=[state.calls[index],state.
calls[index+1]],outer=inner&&call,text=outer?waitingSentence(outer,inner,recording.source):state.stopped||state.sentence;
sentence.replaceChildren(...withCode(text)),sentence.classList.toggle("msw-warning",!outer&&!!state.stopped),listing.show(
recording,outer?{line:outer.line,waits:!0}:state),held.show(state,(outer??state).variables,memoryWidth)}function pickCall(index){
showCall(index),onPickCall(scene.state.calls.slice(0,-1)[index]?.cell,sentence.textContent??""),bringIntoSight()}function bringIntoSight(){
listing.bringIntoSight(),held.showOverflow()}return{narration:element("div","narration",{},sentence),element:node,show,bringIntoSight}}function faceOf({faces,updated,others},given,label){let[known,key]=label===void 0?[faces,given]:[updated,label];if(Object.
hasOwn(known,key))return known[key];let other=others.at((key.charCodeAt(0)-65)%others.length)??others[0];return{...other,
name:other.name.replace("{}",()=>key),text:other.text.replace("{}",()=>key)}}function numberedFace(style,given,label,number){
let face=faceOf(style,given,label);return style.marks_visits?number?{...face,fill:style.floor,text:number,note:label===void 0?
face.text:""}:label===void 0&&number===""?{...face,text:""}:/\d$/.test(face.text)?{...face,text:"",note:face.text}:face:
{...face,note:number??""}}function orderFill({order},before,total){return order[Math.round(before*(order.length-1)/Math.
max(total-1,1))]??""}var colorsOf=({inks},fill)=>fill?{fill,ink:inks[fill]??""}:void 0;function lookOf(style,face,marks="",fill=face.fill){let{state,text,note,name}=face;return{state,text,note,spoken:name||void 0,
marks,colors:colorsOf(style,fill)}}function looksOf(lesson,recording,state,overlay){let{style,grid,start,goal}=lesson,path=new Set(
state.path.map(nameOf)),route=new Set(state.route.map(nameOf)),hasNumbersBeside=recording.numbers.length>0&&recording.labels.
every(label=>label===null),alreadyOpen=new Set(lesson.already_open?.map(nameOf));function look(value,cell){let name=nameOf(
cell),update=state.opened.get(name),label=update?.label??(alreadyOpen.has(name)?value:void 0),number=state.numbers.get(name),
face=number!==void 0||hasNumbersBeside?numberedFace(style,value,label,number):faceOf(style,value,label),marks=[];same(cell,
start)&&marks.push("start"),same(cell,goal)&&marks.push("goal"),same(cell,state.cell)&&marks.push("current");let isVisited=update&&
(label===void 0||style.marks_visits);route.has(name)?marks.push("route"):isVisited&&!overlay.order&&marks.push("visited"),
path.has(name)?marks.push("path"):state.waiting.has(name)?marks.push("waiting"):state.seen.has(name)&&!update&&marks.push(
"seen"),face.mine&&marks.push("mine"),same(cell,overlay.picked)&&marks.push("picked"),same(cell,overlay.answer)&&marks.push(
"answer"),same(cell,overlay.miss)&&marks.push("miss");let fill=overlay.order&&update?orderFill(style,update.order,recording.
opened.length):face.fill,plain=lookOf(style,face,marks.join(" "),route.has(name)?style.route:fill);return number?{...plain,
number:`${number} in ${recording.numbers_from}`}:plain}return grid.map((values,row2)=>Array.from(values,(value,col)=>look(
value,[row2,col])))}var MARKS2=["start","goal","current","waiting","seen","visited","mine"],ARROWS={path:"path so far",live:"way to a waitin\
g cell"},COVERED2={state:"covered",marks:""};function legend(){let node=element("div","legend",{"aria-hidden":"true"}),shown="";
function show(lesson,states,looks2,order){let samples=samplesOf(lesson,looks2),arrows=states.map(state=>arrowsOf(state,order)),
lines=Object.entries(ARROWS).filter(([kind])=>arrows.some(each=>each[kind].length)),isOutside=states.some(({cell})=>isOffTheBoard(
lesson,cell)),hasRamp=order&&states.some(({openings})=>openings>0),hasSuspect=lesson.recordings.some(({suspect})=>suspect>=
0),wanted=JSON.stringify([samples,lines,isOutside,hasRamp,hasSuspect]);wanted!==shown&&(shown=wanted,node.replaceChildren(
...samples.map(([name,look])=>entry(cellWith(look),name)),...lines.map(([kind,name])=>entry(element("b","",{"data-arrows":kind},
"\u2192"),name))),isOutside&&node.append(entry(element("span","outside"),"off the board")),hasRamp&&node.append(entry("f\
irst",ramp(lesson.style.order),"last")),hasSuspect&&node.append(entry(element("span","statement",{"data-suspect":""},"su\
spect line"))))}return{element:node,show}}function samplesOf({style,color,recordings},looks2){let faces=style.legend.map(
value=>faceOf(style,value)),painted=Object.values(style.faces).find(({text})=>text===String(color));painted&&faces.push(
{...painted,name:"new colour"});let samples=faces.filter(face=>looks2.some(({state})=>state===face.state)).map(face=>[face.
name,lookOf(style,face)]),plain=fill=>({state:"plain",marks:"",colors:colorsOf(style,fill)}),blank=Object.values(style.faces).
some(({fill})=>fill)?plain(style.floor):COVERED2,shown=new Set([...new Set(looks2.map(({marks})=>marks))].flatMap(marks=>marks.
split(" ")));for(let mark of MARKS2)shown.has(mark)&&samples.push([mark,{...blank,marks:mark}]);if(shown.has("route")&&samples.
push(["path to the goal",plain(style.route)]),looks2.some(({number})=>number)){let names=new Set(recordings.flatMap(({numbers,
numbers_from})=>numbers.length?numbers_from:[]));samples.push([`number in ${[...names].join(" or ")}`,{...blank,[style.marks_visits?
"text":"note"]:"n"}])}return samples}var entry=(...parts)=>element("span","entry",{},...parts);function cellWith(look){let node=element(
"span","cell");return paint(node,[0,0],look),node.removeAttribute("aria-label"),node}function ramp(fills){let node=element(
"span","ramp");return node.style.background=`linear-gradient(to right, ${fills.join()})`,node}function summary(){let line=element("div","current-line"),queues=element("div","queues");function show({recording,state,
layout}){let source=recording.source[state.line];state.stopped?line.replaceChildren(element("p","sentence warning",{},...withCode(
state.stopped))):line.replaceChildren(...source?[statementOf(source,state.decided)]:withCode(state.sentence)),line.dataset.
rows=String(layout.textRows),line.title=line.textContent??"",line.ariaCurrent=source&&!state.stopped?"step":null;let waiting=waitingIn(
recording,state),rows=waiting.length>1?1:layout.textRows;queues.replaceChildren(...waiting.map(each=>chipsInRows(each,layout.
paneWidth,rows)))}return{element:element("div","summary",{},line,queues),show}}function waitingIn({measure},{calls,containers}){
return measure!=="depth"?containers.filter(({role})=>role==="waiting"):[{name:"Calls",kind:"calls",role:"waiting",items:calls.
map(({name,cell})=>[cell?nameOf(cell):name])}]}var UNKNOWN={state:"covered",marks:""};function pane({onCell,onChoose},isSideBySide,signal){let grid=new Grid("Board",signal),
[title,counts]=[element("div","title"),element("div","counts")],[arrows,choice]=[arrowLayer(),modeSwitch("Code",onChoose)],
brief=isSideBySide?summary():void 0,header2=brief?element("div","pane-header",{},title,choice.label):"",node=element("di\
v","pane",{},header2,grid.element,brief?.element??"",counts),scene;grid.element.append(arrows.element);let choose=cell=>onCell(
cell,0);bindKeyboard(grid,{enter:choose," ":choose}),grid.board.addEventListener("click",event=>{let cell=grid.cellOf(event);
cell&&onCell(cell,event.detail)});function show(next){scene=next;let{recording,layout}=scene;node.toggleAttribute("data-\
tiny",layout.side<=TINY_CELL),setText(title,recording.name),choice.input.checked=scene.isChosen,choice.input.ariaLabel=`\
Show the code of ${recording.name}`,brief?.show(scene),counts.replaceChildren(...countsOf(scene));let looks2=showCells();
return arrows.show(scene,looks2),looks2}function showCells(picked){let{lesson,recording,state,layout}=scene,looks2=looksOf(
lesson,recording,state,{...scene,picked});return grid.board.setAttribute("aria-label",`Board of ${recording.name}`),grid.
show(looks2.length,looks2[0]?.length??0,layout.side,([row2,col])=>looks2[row2]?.[col]??UNKNOWN),looks2.flat()}function bringIntoSight(){
scene.state.cell&&grid.bringIntoSight(scene.state.cell)}return{element:node,show,showCells,bringIntoSight}}function countsOf({
lesson,recording,state}){let{words}=lesson.style,counts={[words.groups]:state.groups,[words.count]:recording.counts_cells?
state.openings:null,"Cells looked at":recording.counts_looks?state.looks:null,[`Peak ${recording.measure}`]:recording.measure&&
state.peak};return Object.entries(counts).flatMap(([name,value])=>name&&value!==null?count(name,value):[])}function count(name,value){
let label=name.split(/^(Cells )/).map((text,index)=>index%2?element("span","noun",{},text):text);return element("span","",
{},element("span","",{},...label)," ",element("b","",{},value.toLocaleString("en")))}var nameAt=cell=>cell?nameOf(cell):"";function groupBy(items,keyOf){let groups=new Map;for(let[index,item]of items.entries()){
let key=keyOf(item,index);groups.get(key)?.push(item)||groups.set(key,[item])}return groups}function traffic(recording){
let contents=recording.containers.map(()=>[]),put=new Map,taken=new Map,shuffled=new Set;for(let edits of groupBy(recording.
edits,([step,container2])=>`${step} ${container2}`).values()){let[step=0,container2=0,at=0]=edits[0]??[],[name,kind="",role]=recording.
containers[container2]??[],held=contents[container2];if(role!=="waiting"||!held)continue;let size=held.length,[added,removed]=[
edits.flatMap(edit=>edit[4]),edits.flatMap(edit=>applyEdit(held,edit))],cellsOf=(items,except)=>items.map(item=>except.has(
item)?null:cellOf(recording,item)).filter(cell2=>cell2!==null);put.set(step,(put.get(step)??[]).concat(cellsOf(added,new Set(
removed)).map(nameOf))),(kind.includes("set")||edits.length>1||added.length&&at!==size)&&shuffled.add(container2);let[cell,
...others]=cellsOf(removed,new Set(added));if(!cell||others.length)continue;let why=at?"was the newest cell in":"had wai\
ted longest in";(shuffled.has(container2)||at!==0&&at!==size-1)&&(why="was the cell that came out of"),taken.set(step,{cell,
why:`${size===1?"was the only cell in":why} ${name}`})}return{put,taken}}function questionsOf(recording){let{put,taken}=traffic(
recording),callsOn=groupBy(recording.calls,call=>nameAt(cellOf(recording,call[4]))),nameAtStep=step=>nameAt(cellAt(recording,
step));function stepBeforeTheChoice({answers,opensAt},earliest2){let isAboutIt=step2=>answers.has(nameAtStep(step2)),step=opensAt;
for(;step>earliest2&&!answers.has(nameAt(taken.get(step)?.cell));)step--;if(step>earliest2){let putsIt=()=>put.get(step)?.
some(name=>answers.has(name));do step--;while(step>earliest2&&isAboutIt(step)&&!putsIt());return step}for(;step+1<opensAt&&
!isAboutIt(step+1);)step++;for(;step>earliest2&&!nameAtStep(step);)step--;return step}let known=new Set([nameAtStep(0)]),
questions=[],earliest=0;for(let[opensAt,cells]of groupBy(recording.opened,(_,order)=>recording.opens[order]??0)){let answers=new Map(
cells.filter(cell=>!known.has(nameOf(cell))).map(cell=>[nameOf(cell),cell])),asksAt=stepBeforeTheChoice({answers,opensAt},
earliest),isChosen=[...answers.keys()].flatMap(name=>callsOn.get(name)??[]).some(([first,last])=>first<=asksAt&&asksAt<=
last);answers.size&&!isChosen&&questions.push({asksAt,opensAt,answers});for(let name of answers.keys())known.add(name);earliest=
opensAt}return questions}function concealed(state,{answers},sentence){let pairs=new Set([...answers.values()].flatMap(([
row2,col])=>[`${row2} ${col}`,`${col} ${row2}`])),inAnswer=numbers=>numbers.map((number,at)=>pairs.has(`${numbers[at-1]}\
 ${number}`)||pairs.has(`${number} ${numbers[at+1]}`));function namesIt({name,value}){return state.calls[0]?.arguments.includes(
`${name}=${value}`)?!1:value.split(/[()[\]]/).some(part=>inAnswer(part.match(/-?\d+/g)??[]).includes(!0))}function shown(variables){
let numbers=variables.filter(({value})=>/^\d+$/.test(value)),isHalf=inAnswer(numbers.map(({value})=>value)),halves=numbers.
filter((_,index)=>isHalf[index]);return variables.map(each=>halves.includes(each)||namesIt(each)?{...each,value:"?"}:each)}
let calls=state.calls.map(call=>({...call,variables:shown(call.variables)})),tells=answers.has(nameAt(state.cell))||[...answers.
keys()].some(name=>state.sentence.includes(name));return{...state,calls,variables:shown(state.variables),...tells&&{cell:null,
sentence,decided:null}}}function reasonFor(recording,cell,opensAt){let name=nameOf(cell),take=[...traffic(recording).taken].
findLast(([step])=>step<=opensAt)?.[1];if(take&&nameOf(take.cell)===name)return`${name} ${take.why}.`;let[caller,last]=stateAt(
recording,opensAt).path.slice(-2);return caller&&nameAt(last)===name?`${name} was the next cell that the call on ${nameOf(
caller)} tried, and a new call runs before the old one goes on.`:take&&distance(take.cell,cell)===1?`${name} was the nex\
t neighbour of ${nameOf(take.cell)} that the code went on to.`:`${name} was the next cell that the code came to.`}function judge(recording,question,guess,done){
let name=nameOf(guess),right=question.answers.has(name),[answer=guess]=right?[]:question.answers.values(),reason=reasonFor(
recording,answer,question.opensAt);if(right)return{right,answer,text:`Right. ${reason}`};let{opened,waiting}=stateAt(recording,
question.asksAt),miss=name;return opened.has(name)?miss+=`, which was ${done} already`:waiting.has(name)&&(miss+=", whic\
h had to wait"),{right,answer,text:`Wrong. It was ${nameOf(answer)} and not ${miss}. ${reason}`}}var Quiz=class{constructor(recording,done){
this.recording=recording;this.done=done;this.open=questionsOf(recording)}recording;done;right=0;answered=0;last;open;nextFrom(step){
return this.open.find(question=>question.asksAt>=step)}answer(question,guess){this.open=this.open.filter(each=>each!==question),
this.last={...judge(this.recording,question,guess,this.done),guess},this.answered++,this.last.right&&this.right++}};function predict(onSwitch){let{label,input}=modeSwitch("Predict",onSwitch),[verdict,prompt,score]=[element("span","verdi\
ct"),element("b","prompt"),element("span","score")],node=element("p","quiz",{role:"status"},verdict,prompt,score),quiz,question="";
function reset({style,recordings}){let[first,...others]=recordings;quiz=input.checked?new Quiz(first,style.words.done):void 0,
question=`${style.words.question} Click it${others.length?` on the board of ${first.name}`:""}.`}let stopFrom=step=>quiz?.
nextFrom(step)?.asksAt;function guess(cell,step){let asked=quiz?.nextFrom(step);return asked?.asksAt!==step?asked?.asksAt??
step:(quiz?.answer(asked,cell),stopFrom(step)??asked.opensAt)}function conceal(state,step){let asked=quiz?.nextFrom(step);
return asked?.asksAt===step?concealed(state,asked,question):state}function show(step){let[stop,last]=[stopFrom(step),quiz?.
last],next=stop===step?question:"Go on to the next question.";return stop===void 0&&(next="There are no more questions."),
node.toggleAttribute("data-on",!!quiz),node.dataset.right=String(last?.right??""),setText(verdict,last?`${last.text} `:""),
setText(prompt,quiz?`${next} `:""),setText(score,quiz?`Score: ${quiz.right} of ${quiz.answered}`:""),last?{answer:last.answer,
miss:last.right?void 0:last.guess}:{}}return{label,input,element:node,reset,stopFrom,guess,conceal,show}}function stepWithOpen(recording,cells){return cells?recording.opens[cells-1]??lastStep(recording):0}function timeline(recordings){
let[first]=recordings,furthest=recordings.reduce((best,each)=>each.opens.length>best.opens.length?each:best),takesOverAt=furthest===
first?lastStep(first):stepWithOpen(furthest,first.opens.length),shift=lastStep(first)-takesOverAt,last=lastStep(furthest)+
shift,opens=first.opens.concat(furthest.opens.slice(first.opens.length).map(step=>step+shift));function stepOf(recording,position){
if(position>=last)return lastStep(recording);if(recording===first)return Math.min(position,lastStep(first));let cells=countUpTo(
opens,position),[since,until]=[position-(opens[cells-1]??0),(opens[cells]??last)-position],[opened,nextOpens]=[stepWithOpen(
recording,cells),stepWithOpen(recording,cells+1)],middle=Math.floor((opened+nextOpens)/2);return since<until?Math.min(opened+
since,middle):Math.max(nextOpens-until,middle)}function positionOf(recording,step){let position=0;for(;position<last&&stepOf(
recording,position)<step;)position++;return stepOf(recording,position)>step?position-1:position}return{last,opens,stepOf,
positionOf}}var[LEAST_HEIGHT,GREATEST_HEIGHT]=[529,620],LEAST_UNDER_A_REPORT=320,AROUND_THE_PANES=118,QUIZ_HEIGHT=52,UNMEASURED_WIDTH=770;
function stepper(host,signal){let panes=[],boards=element("div","panes"),about=detail({onRunTo:runTo,onPickCall},signal,
host.listing),key=legend(),remark=element("span","remark",{role:"status"}),caption=element("span","faint"),foot=element(
"div","foot",{},key.element,caption,remark,host.footer??""),stage=element("div","runs",{},about.narration,boards,about.element,
foot),spoken=element("p","unseen",{"aria-live":"polite"}),order=modeSwitch("Order colours",()=>show(position,exact)),quiz=predict(
switchPredict),bar=controls2(goTo,[quiz.label,order.label,...host.extras??[]],signal),lesson,times,cellSize,[width,height]=[
UNMEASURED_WIDTH,LEAST_HEIGHT],position=0,chosen,exact,stepOf=recording=>recording===exact?.[0]?exact[1]:times.stepOf(recording,
position);function arrange(){let taken=AROUND_THE_PANES+(host.heightAbove??0)+(quiz.input.checked?QUIZ_HEIGHT:0),room={width,
height:Math.min(host.height?.()??height,GREATEST_HEIGHT)-taken},[[rows,cols],hasDetail]=[extentOf(lesson),chosen!==void 0],
layout=layoutOf({rows,cols,boards:lesson.recordings.length,hasDetail,cellSize},room);node.dataset.arrangement=layout.arrangement,
stage.toggleAttribute("data-legend-beside",layout.isLegendBeside),stage.style.setProperty("--msw-boards-width",`${layout.
boardsWidth}px`),stage.style.setProperty("--msw-across",String(layout.across)),stage.style.setProperty("--msw-text-rows",
String(layout.textRows));for(let part of[about.narration,about.element])part.hidden=!hasDetail;return layout}function show(to,exactly){
[position,exact]=[Math.min(to,times.last),exactly];let{recordings}=lesson,layout=arrange();bar.show(position,times,quiz.
stopFrom(position)),setText(remark,"");let guesses=quiz.show(position),scenes=recordings.map((recording,index)=>{let state=quiz.
conceal(stateAt(recording,stepOf(recording)),position);return{lesson,recording,state,layout,isChosen:index===chosen,order:order.
input.checked,...index?{}:guesses}}),detailed=scenes.find(({isChosen})=>isChosen);detailed&&about.show(detailed);let looks2=scenes.
flatMap((scene,index)=>panes[index]?.show(scene)??[]),states=scenes.map(({state})=>state);key.show(lesson,states,looks2,
order.input.checked);let told=states[chosen??0];told&&!bar.isPlaying()&&setText(spoken,told.stopped||told.sentence);for(let each of detailed?
[...panes,about]:panes)each.bringIntoSight()}function choose(index){chosen=index,show(position,exact),chosen!==void 0&&about.
element.scrollIntoView({block:"nearest"})}function onPickCall(cell,sentence){panes[chosen??0]?.showCells(cell),setText(spoken,
sentence)}function goTo(to,exactly){show(to,exactly),host.onStep?.(position)}function switchPredict(on){bar.pause(),quiz.
reset(lesson),host.onPredict?.(on),goTo(quiz.stopFrom(position)??quiz.stopFrom(0)??position)}function onCell(cell,clicks){
clicks&&bar.slider.focus({preventScroll:!0}),quiz.input.checked?clicks<2&&goTo(quiz.guess(cell,position)):host.onPick?.(
cell)}function runTo(line){let recording=lesson.recordings[chosen??0],from=stepOf(recording),step=stepOnLine(recording,line,
from);if(bar.pause(),step===void 0){setText(remark,"This run never stops at that line.");return}let[to,stop=1/0]=[times.
positionOf(recording,step),quiz.stopFrom(position)];to>stop?goTo(stop):goTo(to,[recording,step]),step<=from&&setText(remark,
"That line does not run again. This is the last time that it ran.")}function load(next,at,size){next!==lesson&&quiz.reset(
next),[lesson,times,cellSize]=[next,timeline(next.recordings),size];let isSideBySide=lesson.recordings.length>1;isSideBySide||
(chosen=0);for(let index=panes.length;index<lesson.recordings.length;index++){let added=pane({onCell,onChoose:on=>choose(
on?index:void 0)},isSideBySide,signal);panes.push(added),boards.append(added.element)}node.toggleAttribute("data-side-by\
-side",isSideBySide);let[top,left]=lesson.replay_of??[0,0];setText(caption,top||left?`Here, (0, 0) is the board's cell (${top}\
, ${left}).`:""),show(at)}function begin(){bar.slider.focus(),matchMedia("(prefers-reduced-motion: reduce)").matches||bar.
play(60)}onResize(stage,signal,size=>{size.width===width||!size.width||(width=size.width,requestAnimationFrame(()=>{let screen=Math.
max(visibleHeight(node),LEAST_HEIGHT);height=Math.max(screen-(host.measureAbove??heightOfReportAbove)(node),LEAST_UNDER_A_REPORT),
show(position,exact)}))});let head=element("div","head",{},bar.element,host.notes??"",quiz.element),node=frame("lesson",
"Flood fill",head,stage,spoken);return node.addEventListener("keydown",bar.onKey),{element:node,load,show:to=>show(to),pause:bar.
pause,begin}}function showPage(parent,lesson,step,cellSize){let dark=matchMedia("(prefers-color-scheme: dark)"),follow=()=>parent.
classList.toggle("dark",dark.matches);dark.addEventListener("change",follow),follow();let player=stepper({measureAbove:node=>node.
getBoundingClientRect().top+scrollY},new AbortController().signal);parent.append(element("div","root",{},player.element)),
player.load(lesson,step,cellSize)}var TONES={safe:"safe","forced-guess":"guess","needless-guess":"mistake","certain-mine":"mistake","wrong-flag":"mistake"},
QUICKEST_MOVE=200,NO_FIGURE=101,TICK=100,Layer=class{cells;patches;constructor(size,fill,patches){this.cells=new Uint8Array(
size).fill(fill);let bytes=new TextEncoder;this.patches=patches.map(patch=>patch.map(([start,values])=>[start,bytes.encode(
values)]))}swap(index){for(let[start,values]of this.patches[index]??[])for(let offset=0;offset<values.length;offset++){let held=this.
cells[start+offset]??0;this.cells[start+offset]=values[offset]??0,values[offset]=held}}},ReviewTimeline=class{constructor(data){
this.data=data;let{rows,cols,moments}=data,labels=moments.map(moment=>moment.labels),odds=moments.map(moment=>moment.odds??
[]);this.labels=new Layer(rows*cols,35,labels),this.odds=new Layer(rows*cols,NO_FIGURE,odds),this.last=moments.length-1,
this.risks=moments.flatMap(({verdict},index)=>verdict&&verdict!=="safe"?[index]:[]),this.guesses=this.risks.filter(index=>moments[index]?.
verdict!=="wrong-flag"),this.mistakes=this.risks.filter(index=>moments[index]?.verdict!=="forced-guess"),this.goTo(this.
last)}data;made=-1;last;risks;guesses;mistakes;labels;odds;get moment(){return this.data.moments[this.made]}get text(){let{
text,outside}=this.moment;return outside===null?text:`${text} ${oddsElsewhere(outside)}`}get played(){return this.marked?.
next?.cell??null}get marked(){return this.moment.next?this.moment:this.data.moments[this.made-1]}goTo(made){let target=Math.
max(0,Math.min(made,this.last));for(;this.made<target;)this.swap(++this.made);for(;this.made>target;)this.swap(this.made--)}timeOf(made){
return this.data.moments[Math.max(made-1,0)]?.next?.at??0}nextMistake(){return this.mistakes.find(index=>index>this.made)??
this.mistakes[0]}lookOf(){let[{odds,better,wrong},played]=[this.moment,this.played],{verdict,outside}=this.marked??this.
moment,placeOf=([row2,col])=>row2*this.data.cols+col,percentAt=(cell,isMarked)=>{let percent=this.odds.cells[placeOf(cell)];
return percent!==NO_FIGURE?percent:isMarked?outside??void 0:void 0},markOf=cell=>same(cell,played)?"played":wrong.some(flag=>same(
cell,flag))?"wrong":same(cell,better)?"better":"",toneOf=(cell,mark)=>mark==="played"?verdict?TONES[verdict]:void 0:mark===
"wrong"?"mistake":verdict==="needless-guess"||percentAt(cell,!0)===0?"safe":"guess";return cell=>{let state=stateOf(String.
fromCharCode(this.labels.cells[placeOf(cell)]??0)),marks=markOf(cell),hasOdds=odds!==null&&canOpen(state),tone=marks?toneOf(
cell,marks):void 0;return{state,marks,tone,odds:hasOdds?percentAt(cell,marks!==""):void 0}}}swap(index){this.labels.swap(
index),this.odds.swap(index)}};function playback(timeline2,show,signal){let ticks=timer(signal);function play(){timeline2.
made===timeline2.last&&timeline2.goTo(0),awaitMove()}function awaitMove(){let[from,to]=[timeline2.timeOf(timeline2.made),
timeline2.timeOf(timeline2.made+1)],began=performance.now(),length=Math.max(1e3*(to-from),QUICKEST_MOVE);function tick(){
let waited=performance.now()-began;if(waited<length){ticks.set(Math.min(length-waited,TICK),tick),show(Math.min(from+waited/
1e3,to));return}timeline2.goTo(timeline2.made+1),timeline2.made<timeline2.last?awaitMove():show(null)}tick()}return{play,
stop:ticks.stop,isPlaying:ticks.isSet}}var PLACES=1e3;function review(json,host,signal){let timeline2=new ReviewTimeline(JSON.parse(json)),{last,guesses}=timeline2,
player=playback(timeline2,show,signal),drawn=-1;function jump(made){player.stop(),timeline2.goTo(made??timeline2.made),show(
null)}let togglePlaying=()=>player.isPlaying()?jump(timeline2.made):player.play(),earlierGuess=()=>guesses.findLast(each=>each<
timeline2.made),laterGuess=()=>guesses.find(each=>each>timeline2.made),earlier=button("Previous guess",()=>jump(earlierGuess())),
play=iconButton("play","Play",togglePlaying),later=button("Next guess",()=>jump(laterGuess())),mistake=button("Next mist\
ake",()=>jump(timeline2.nextMistake())),slider=element("input","review-slider",{type:"range","aria-label":"Move",min:0,max:last}),
position=element("span","review-position"),line=element("p","review-line"),spoken=element("p","unseen",{role:"status"});
play.classList.add("msw-primary"),setEnabled(play,last>0),mistake.hidden=!timeline2.mistakes.length,earlier.hidden=later.
hidden=!guesses.length,position.style.minWidth=`${positionText(last,timeline2.timeOf(last)).length}ch`,slider.addEventListener(
"input",()=>jump(slider.valueAsNumber)),slider.addEventListener("keydown",event=>{event.key!==" "||event.repeat||(event.
preventDefault(),togglePlaying())});function positionText(made,seconds){return`${made} / ${last}, ${(Math.floor(seconds*
10)/10).toFixed(1)} s`}function show(playingAt){let{made,moment,text}=timeline2,playing2=playingAt!==null;setIcon(play,playing2?
"pause":"play",playing2?"Stop":"Play"),setText(position,positionText(made,playingAt??timeline2.timeOf(made))),setText(spoken,
playing2||slider.matches(":focus")?"":text),made!==drawn&&(drawn=made,slider.value=String(made),slider.setAttribute("ari\
a-valuetext",`${made} of ${last}. ${text}`),line.replaceChildren(...withWholeCells(text)),line.dataset.verdict=moment.verdict??
"",setEnabled(earlier,earlierGuess()!==void 0),setEnabled(later,laterGuess()!==void 0),host.draw(timeline2.lookOf(),timeline2.
played))}show(null);let track=element("div","review-track",{},strip(timeline2,jump),slider),playing=element("div","bar r\
eview-playing",{},play,track,position),jumps=element("div","bar review-jumps",{},earlier,later,mistake,button("Close rev\
iew",host.close)),controls3=element("div","bar",{},playing,jumps),summary2=element("p","review-summary",{},timeline2.data.
summary),node=element("div","review",{role:"group","aria-label":"Game review"},controls3,line,summary2,spoken);return node.
addEventListener("keydown",event=>{event.key==="Escape"&&(event.stopPropagation(),host.close())}),{element:node,focus:()=>slider.
focus({preventScroll:!0})}}function strip(timeline2,jump){let{risks,mistakes,last,data}=timeline2,marks=new Map;for(let made of risks){
let verdict=data.moments[made]?.verdict??"",key=`${verdict} ${Math.round(PLACES*made/last)}`;if(marks.has(key))continue;
let title=`Move ${made+1}: ${verdict.replace("-"," ")}`,mark=element("span","guess",{"data-verdict":verdict,title});mark.
style.left=`${100*made/last}%`,mark.addEventListener("click",()=>jump(made)),marks.set(key,mark)}let label=`Guesses alon\
g the game. Forced: ${risks.length-mistakes.length}. Mistakes: ${mistakes.length}.`;return element("div","strip",{role:"\
img","aria-label":label},...marks.values())}function mode(name,context,signal,render2){let node=element("div",`${name}-place`,{hidden:""}),json=()=>context.model.get(
`_${name}`),opened;function setOpen(on){let game=node.closest(".msw-game"),hadFocus=node.matches(":focus-within");game?.
toggleAttribute(`data-${name}`,on),node.hidden=!on,node.replaceChildren(),opened?.life.abort(),opened=on?{json:json(),life:new AbortController}:
void 0,hadFocus&&context.board.focus()}function begin(){if(!json())return;setOpen(!0);let content=opened&&render2(opened.
json,close,opened.life.signal);node.append(content?.element??""),context.redraw(),content?.begin(),context.bringIntoView()}
function close(){opened&&(setOpen(!1),context.send({type:name,on:!1}))}function show({paused}){opened&&(paused||opened.json!==
json())&&setOpen(!1)}return signal.addEventListener("abort",()=>opened?.life.abort()),{element:node,show,open:()=>context.
send({type:name,on:!0},{onDone:begin}),close,isOpen:()=>opened!==void 0}}var HEADER_HEIGHT=46;function replayMode(context,signal){
return mode("replay",context,signal,(json,close,life)=>{let lesson=JSON.parse(json),player=stepper({extras:[button("Clos\
e replay",close)],heightAbove:HEADER_HEIGHT},life);return player.load(lesson,0),player})}function reviewMode(context,signal){
return mode("review",context,signal,(json,close,life)=>{life.addEventListener("abort",()=>context.board.lend());let panel2=review(
json,{draw:context.board.lend,close},life);return{element:panel2.element,begin:panel2.focus}})}var HEARTBEAT=1e3;function reportPresence(game,report,redraw,signal){let heartbeat=timer(signal),isTabShown=document.visibilityState===
"visible",isInSight,playing,paused=!1,reported="",isShown=()=>isTabShown&&isInSight===!0&&!signal.aborted;function tell(){
heartbeat.stop(),!(playing===void 0||isInSight===void 0)&&(report({type:isShown()?"shown":"hidden",game:playing}),isShown()&&
!paused&&heartbeat.set(HEARTBEAT,tell))}function tellOfAnyChange(){let state=[playing,paused,isInSight,isShown()].join();
state!==reported&&(reported=state,tell())}function update(snapshot,pending){playing=snapshot.status==="playing"?snapshot.
game:void 0,paused=playing!==void 0&&isPausedByThePlayer(snapshot,pending),tellOfAnyChange();let unattended=snapshot.unattended&&
!isShown();return{...snapshot,paused:paused||unattended&&!isTabShown,unattended}}function onVisibility(){isTabShown=document.
visibilityState==="visible",redraw()}let observer=new IntersectionObserver(entries=>{isInSight=entries.at(-1)?.isIntersecting,
redraw()});return observer.observe(game),document.addEventListener("visibilitychange",onVisibility,{signal}),signal.addEventListener(
"abort",()=>{observer.disconnect(),tellOfAnyChange()}),{update}}function isPausedByThePlayer({paused,unattended},{waiting}){
let pressed=waiting.findLast(({type})=>type==="pause"||type==="resume");return pressed?pressed.type==="pause":paused&&!unattended}var NEED_THE_BOARD=["hint","solve","odds","mines","review"],LARGEST_CELL2={notebook:44,standalone:72};function renderGame(model,signal){
let snapshot=()=>model.get("_snapshot"),space=gauge(onMeasured,signal),room=()=>({...space.room(),...standalone(model)}),
kernel=connect(model,signal,show),recently=timer(signal),send=(gesture,{onDone,errorPlace=kernel.element}={})=>{recently.
set(PATIENCE,show),kernel.send({...gesture,game:snapshot().game},onDone),gesture.type!=="hello"&&kernel.error.parentNode!==
errorPlace&&errorPlace.prepend(kernel.error),solver.hear(gesture),NEED_THE_BOARD.includes(gesture.type)&&replay.close()};
function refuse(why,errorPlace){errorPlace.prepend(kernel.error),kernel.refuse(why)}function pending(){let state=kernel.
state(),unanswered=kernel.outbox.unanswered,justSent=recently.isSet()?unanswered:[],hasKernel=state==="live"||state==="b\
usy";return{waiting:hasKernel?unanswered:justSent,justSent,hasKernel}}function layout(){let fitUpTo=model.get("_fit")?LARGEST_CELL2[standalone(
model)?"standalone":"notebook"]:void 0,options={cellSize:model.get("cell_size"),fitUpTo,reviewing:review2.isOpen()},chosen=layoutFor(
room(),sizeOf(snapshot()),options);return replay.isOpen()?{...chosen,name:stacked(room())}:chosen}let bringIntoView=()=>game.
scrollIntoView({block:"nearest"}),onHold=isHeld=>top.element.toggleAttribute("data-held",isHeld),board=minefield(snapshot(),
send,{layout,flagMode:()=>tools.flagMode(),onHold},signal),context={model,send,board,redraw:show,bringIntoView},[replay,
review2]=[replayMode(context,signal),reviewMode(context,signal)],[solver,pausing]=[solve(send,show,signal),pause(send,board)],
[top,levels]=[header(send,signal),level(send,bringIntoView)],tools=controls({send,solver,openReplay:replay.open,openReview:review2.
open}),more=menu({send,refuse,reopen,actions:tools.actions,switches:[levels.noGuess,...tools.switches]}),line=messageLine(
{reopen,notes:kernel.element}),components=[board,top,levels,solver,tools,more,pausing,line],setup=element("div","bar set\
up",{},levels.element,pausing.element,more.opener),stage=element("div","stage",{},board.element,pausing.cover,replay.element),
above=[setup,levels.form,more.element,more.backdrop,top.element],game=frame("game","Minesweeper",...above,stage,tools.element,
line.element,review2.element),presence=reportPresence(game,kernel.report,show,signal),measured=!1;function onMeasured(){
show(),!measured&&!standalone(model)&&pending().hasKernel&&scrollIntoSight(game,signal),measured=!0}function reopen(key){
pending().waiting.some(({type})=>type==="reopen")||send({type:"reopen",key},{onDone:restoreFocus})}function restoreFocus(){
game.matches(":focus-within")&&board.focus(),bringIntoView()}function show(){let ahead=pending(),seen=presence.update(snapshot(),
ahead);for(let mode2 of[replay,review2])mode2.show(seen);let{name,isTall,menuHeight}=layout();setData(game,"layout",name),
game.toggleAttribute("data-tall",isTall),more.element.style.maxHeight=`${menuHeight}px`;for(let each of components)each.
show(seen,ahead)}ignoreStrayClicks(game),levels.form.addEventListener("focusin",more.close),game.addEventListener("keydo\
wn",event=>{isPlainKey(event,game)&&(event.key.toLowerCase()==="n"&&send({type:"new"}),event.key.toLowerCase()==="p"&&pausing.
toggle())});for(let key of["cell_size","_fit","_page"])listen(model,`change:${key}`,signal,show);listen(model,"msg:custo\
m",signal,reply=>more.receive(reply)),send({type:"hello"});for(let gesture of model.get("_unanswered")??[])send(gesture);
return element("div","root",{},game,space.element)}function isPlainKey(event,game){let target=event.target;return!(target.
matches("textarea, select, input[type=number]")||target.closest(".msw-frame")!==game||isHostKey(event)||event.ctrlKey||event.
metaKey||event.altKey||event.repeat)}var GOAL="goal";function editor({style,start,goal}){let{edit_switch,edit_advice,edit_gesture}=style.words,advice=element(
"span","faint"),editing=modeSwitch(edit_switch,show);editing.label.classList.add("msw-keeps-place");let brushes=style.brushes.
map((value,index)=>[String(index),faceOf(style,value).name]);goal&&brushes.push([GOAL,"The goal"]);let brush=select("Bru\
sh",brushes,show);brush.selectedIndex=Math.min(1,brushes.length-1);function show(){let on=editing.input.checked;brush.hidden=
!(on&&edit_gesture==="paint"),on?setText(advice,brush.value===GOAL?"Click a cell to move the goal there.":edit_advice):setText(
advice,start?"Click a cell to start there.":"Click a line's number to run to it.")}function gestureAt(cell){return editing.
input.checked?brush.hidden?{type:edit_gesture,cell}:brush.value===GOAL?{type:GOAL,cell}:{type:edit_gesture,cell,color:Number(
brush.value)}:start?{type:"start",cell}:void 0}return show(),{label:editing.label,element:element("span","editor",{},advice,
brush),gestureAt}}var SYNC_PAUSE=100;function sharedPosition(model,{onMoved,onNoKernel},signal){let view=Math.random().toString(36).slice(
2),sync=timer(signal),step=model.get("step"),[saved,serial]=[step,0];function save(){if(step!==saved){saved=step,model.set(
"step",step),model.set("_move",{view,step,serial:++serial});try{model.save_changes()}catch{onNoKernel()}}}function moveTo(to){
step=to,!sync.isSet()&&(save(),sync.set(SYNC_PAUSE,save))}function follow(to){to!==saved&&([step,saved]=[to,to],onMoved(
to))}return listen(model,"change:step",signal,()=>follow(model.get("step"))),listen(model,"change:_position",signal,()=>{
let position=model.get("_position");position.view!==view&&follow(position.step)}),{moveTo,step:()=>step}}function renderLesson(model,signal,listing){let lesson=JSON.parse(model.get("_lesson")),kernel=connect(model,signal),edits=lesson.
replay_of?void 0:editor(lesson),position=sharedPosition(model,{onMoved,onNoKernel:()=>kernel.send({type:"hello"})},signal),
parts={extras:edits&&[edits.label],footer:edits?.element,notes:kernel.element},player=stepper({...parts,listing,height:()=>standalone(
model)?.height,onStep:position.moveTo,onPick,onPredict},signal);function onMoved(step){player.pause(),player.show(step)}
function onPick(cell){let gesture=edits?.gestureAt(cell);gesture&&kernel.send(gesture)}function onPredict(on){for(let part of edits?
[edits.label,edits.element]:[])part.hidden=on}let load=()=>player.load(lesson,position.step(),model.get("_fit")?void 0:model.
get("cell_size"));for(let key of["cell_size","_fit","_page"])listen(model,`change:${key}`,signal,load);return listen(model,
"change:_lesson",signal,()=>{lesson=JSON.parse(model.get("_lesson")),load()}),load(),element("div","root",{},player.element)}function render({model,el}){let view=new AbortController;return el.append((model.get("_kind")==="game"?renderGame:renderLesson)(
model,view.signal)),()=>view.abort()}var widget_default={render};export{widget_default as default,showPage};
