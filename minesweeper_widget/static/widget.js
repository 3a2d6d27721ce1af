function timer(signal){let id,stop=()=>{clearTimeout(id),id=void 0};return signal.addEventListener("abort",stop),{stop,isSet:()=>id!==
void 0,set(milliseconds,action){stop(),!signal.aborted&&(id=setTimeout(()=>{id=void 0,action()},milliseconds))}}}function element(tag,name,attributes={},...children){let node=document.createElement(tag);name&&(node.className=name.replace(
/\S+/g,"msw-$&"));for(let[key,value]of Object.entries(attributes))node.setAttribute(key,String(value));return node.append(
...children),node}function button(text,onClick){let node=element("button","button",{type:"button"},text);return node.addEventListener(
"click",()=>isEnabled(node)&&onClick()),node}function iconButton(icon,label,onClick){let node=button("",onClick);return setIcon(
node,icon,label),node}function setIcon(node,icon,label){node.dataset.icon=icon,node.title=label,node.setAttribute("aria-\
label",label)}function setEnabled(node,enabled){isEnabled(node)!==enabled&&node.setAttribute("aria-disabled",String(!enabled))}
function isEnabled(node){return node.getAttribute("aria-disabled")!=="true"}function setText(node,text){node.textContent!==
text&&(node.textContent=text)}function setHidden(node,hidden){node.hidden!==hidden&&(hidden&&node.matches(":focus-within")&&
node.parentElement?.closest(".msw-frame")?.focus({preventScroll:!0}),node.hidden=hidden)}function sheet(name,label,close,...children){
let node=element("div",`stack sheet ${name}`,{role:"dialog","aria-label":label,hidden:""},...children);return node.addEventListener(
"keydown",event=>{event.key==="Escape"&&(event.stopPropagation(),close())}),node}function toggle(text,onChange){let input=element(
"input","",{type:"checkbox",role:"switch"});return input.addEventListener("change",()=>onChange(input.checked)),{label:element(
"label","toggle",{},input,text),input}}function select(label,options,onChange){let choices=options.map(([value,text])=>element(
"option","",{value},text)),node=element("select","field",{"aria-label":label,title:label},...choices);return node.addEventListener(
"change",()=>onChange(node.value)),node}var SUPPRESS="data-lm-suppress-shortcuts",runsCell=event=>event.key==="Enter"&&(event.
shiftKey||event.ctrlKey||event.metaKey||event.altKey);function isHostKey(event){return runsCell(event)||(event.ctrlKey||
event.metaKey)&&/^[scva]$/i.test(event.key)}function frame(name,label,...children){let attributes={role:"group","aria-la\
bel":label,tabindex:-1},node=element("div",`frame ${name}`,attributes,...children);function leave(focused){focused.blur(),
node.parentElement?.closest("[tabindex]:not(.msw-frame)")?.focus({preventScroll:!0})}function beforeTheHost(event){let focused=event.
composedPath()[0];if(!node.isConnected||!node.contains(focused)){window.removeEventListener("keydown",beforeTheHost,!0);
return}focused.toggleAttribute(SUPPRESS,!isHostKey(event)),runsCell(event)&&leave(focused)}return node.addEventListener(
"focusin",()=>window.addEventListener("keydown",beforeTheHost,!0)),node.addEventListener("focusout",()=>window.removeEventListener(
"keydown",beforeTheHost,!0)),node.addEventListener("keydown",event=>{isHostKey(event)||(event.stopPropagation(),event.key===
"Escape"&&leave(event.target))}),node}var ENDINGS=["restarting","autorestarting","dead"];function hasNoKernel(model){return model.get("layout")?.comm_live===!1}function onKernelEnd(model,signal,action){let kernel=model.
widget_manager?.kernel,onStatus=(_,status)=>ENDINGS.includes(status)&&action();kernel?.statusChanged?.connect(onStatus),
kernel?.disposed?.connect(action),signal.addEventListener("abort",()=>{kernel?.statusChanged?.disconnect(onStatus),kernel?.
disposed?.disconnect(action)})}function liftHeightCap(){typeof google>"u"||google.colab?.output?.setIframeHeight?.(0,!0,
{maxHeight:1e5})}function rerunReaders(model,before){let{status,mines_left}=model.get("_snapshot");!customElements.get("\
marimo-anywidget")||status===before.status&&mines_left===before.mines_left||(model.set("status",status),model.set("mines\
_left",mines_left),model.save_changes())}var PATIENCE=700,Line=class{constructor(post,onChange,signal){this.post=post;this.onChange=onChange;this.patience=timer(
signal)}post;onChange;state="live";sent=[];serial=0;heard=!1;sender=Math.random().toString(36).slice(2,10);patience;get unanswered(){
return this.sent.map(({gesture})=>gesture)}send(gesture,onAnswer=()=>{}){if(this.state==="gone"){this.onChange();return}
let serial=++this.serial;try{this.post({...gesture,sender:this.sender,serial})}catch{this.cut();return}this.sent.push({gesture,
serial,onAnswer}),this.patience.isSet()||this.wait(),this.onChange()}receive(answered={}){let last=answered[this.sender]??
0,done=this.sent.filter(({serial})=>serial<=last);this.sent=this.sent.slice(done.length),done.length&&(this.heard=!0,this.
patience.stop(),this.sent.length?this.wait():this.state="live"),this.onChange();for(let{onAnswer}of done)onAnswer()}cut(){
this.patience.stop(),this.sent=[],this.state="gone",this.onChange()}wait(){this.patience.set(PATIENCE,()=>{this.state=this.
heard?"busy":"unheard",this.onChange()})}};var WARNINGS={live:"",busy:"Waiting for the kernel, which is busy. If it was restarted, run the cell again.",unheard:"Wa\
iting for the kernel, which has not answered yet. Unless a cell is running, run the cell again.",gone:"Disconnected: the\
 kernel was restarted or shut down. Run the cell again."};function listen(model,event,signal,action){let listener=action;
model.on(event,listener),signal.addEventListener("abort",()=>model.off(event,listener))}function connect(model,signal,onChange=()=>{}){
let error=element("p","note error",{role:"alert"}),warning=element("p","note warning",{role:"status"}),answer=()=>model.
get("_snapshot"),line=new Line(message=>model.send(message),showState,signal);function showState(){setText(warning,WARNINGS[line.
state]),onChange()}function send(gesture,onDone){gesture.type!=="hello"&&setText(error,"");let before=model.get("_snapsh\
ot");line.send(gesture,()=>{gesture.type!=="hello"&&rerunReaders(model,before),answer().error||onDone?.()})}listen(model,
"change:_snapshot",signal,()=>{setText(error,answer().error),line.receive(answer().answered)}),setText(error,answer().error),
hasNoKernel(model)&&queueMicrotask(()=>line.cut()),listen(model,"comm_live_update",signal,()=>line.cut()),onKernelEnd(model,
signal,()=>line.cut()),liftHeightCap();let notes=element("div","notes",{},error,warning);return{send,line,element:notes,
error,refuse:why=>setText(error,why)}}var isOver=({status})=>status==="won"||status==="lost",sizeOf=({view})=>[view.length,view[0]?.length??0];function gameSwitch(text,type,isOn,send){
let{label,input}=toggle(text,on=>send({type,on}));function show(snapshot,{justSent}){let asked=justSent.findLast(gesture=>gesture.
type===type);input.checked=asked?.on??isOn(snapshot)}return{element:label,show}}function aids(send,solve2,openReplay){let hint=button("Hint",()=>send({type:"hint"})),replay=button("Replay flood",openReplay),
flagMode=toggle("Flag mode",()=>{}),odds=gameSwitch("Odds","odds",snapshot=>snapshot.show_odds,send),mines=gameSwitch("S\
how mines","mines",snapshot=>snapshot.show_mines,send),switches=element("div","bar switches",{},flagMode.label,odds.element);
function show(snapshot,outlook){setEnabled(hint,!isOver(snapshot)&&!snapshot.paused),setEnabled(replay,snapshot.can_replay&&
!snapshot.paused);for(let each of[odds,mines])each.show(snapshot,outlook);snapshot.devel&&!mines.element.parentNode&&switches.
append(mines.element)}let buttons=element("div","bar",{},hint,solve2,replay);return{element:element("div","aids",{},buttons,
switches),show,flagMode:()=>flagMode.input.checked}}var STATES={"#":"covered",F:"flag","?":"question",".":"0","*":"mine","+":"flagged-mine","!":"detonated",x:"wrong-flag"},
SPOKEN={0:"empty",question:"question mark",detonated:"detonated mine","flagged-mine":"flagged mine","wrong-flag":"wrong \
flag"},MARKS={hint:"hinted",reason:"a reason for the hint",named:"named in the message",proved:"a proved mine",pending:"\
waiting for the kernel",played:"the move under review",better:"a better cell",mine:"hides a mine",start:"the start",current:"\
the current cell",waiting:"waiting",seen:"seen",answer:"the last answer",miss:"your wrong guess"},stateOf=(label="#")=>STATES[label]??
label,isOpen=state=>state.length===1,same=(one,other)=>one?.[0]===other?.[0]&&one?.[1]===other?.[1];function paint(node,[
row,col],look,old={state:"",marks:""}){let{state,marks,odds,spoken,colors}=look;if(colors?.fill!==old.colors?.fill&&(node.
style.backgroundColor=colors?.fill??"",node.style.color=colors?.ink??""),state===old.state&&marks===old.marks&&odds===old.
odds&&spoken===old.spoken)return;state!==old.state&&node.setAttribute("data-state",state),marks!==old.marks&&setOptional(
node,"data-marks",marks),odds!==old.odds&&setOptional(node,"data-odds",String(odds??"")),textOf(look)!==textOf(old)&&(node.
textContent=textOf(look));let name=`Row ${row}, column ${col}: ${spoken??SPOKEN[state]??state}`;if(marks)for(let mark of marks.
split(" "))name+=`, ${MARKS[mark]}`;node.setAttribute("aria-label",odds===void 0?name:`${name}, ${odds}% chance of a min\
e`)}function textOf({state,odds,text}){return text!==void 0?text:odds!==void 0?String(odds):state==="question"?"?":state!==
"0"&&isOpen(state)?state:""}function setOptional(node,name,value){value?node.setAttribute(name,value):node.removeAttribute(
name)}function keepOnly(parent,children,wanted,create){if(children.size===wanted.length&&wanted.every(index=>children.has(index)))
return;let stays=new Set(wanted);for(let[index,{node}]of children)stays.has(index)||(node.remove(),children.delete(index));
let next=parent.firstChild;for(let index of wanted){let child=children.get(index)??create(index);children.set(index,child),
child.node===next?next=next.nextSibling:parent.insertBefore(child.node,next)}}var DIGIT_WIDTH=6.5,LINE_HEIGHT=11;function numberEvery(side,needed){return[1,2,5].find(step=>step*side>=needed)??10}var widthOfNumbers=count2=>Math.
ceil(String(count2-1).length*DIGIT_WIDTH)+4,Ruler=class{constructor(along){this.along=along;this.element=element("div",`\
ruler ruler-${along}`,{"aria-hidden":"true"})}along;element;numbers=new Map;side=0;every=1;reset(count2,side){let width=widthOfNumbers(
count2);this.side=side,this.every=numberEvery(side,this.along==="rows"?LINE_HEIGHT:width),this.numbers.clear(),this.element.
replaceChildren(),this.element.style.cssText=`--msw-side: ${side}px; width: ${this.along==="rows"?width:count2*side}px`}draw(indexes){
let numbered=indexes.filter(index=>index%this.every===0);keepOnly(this.element,this.numbers,numbered,index=>{let node=element(
"span","",{"data-number":index});return node.style[this.along==="rows"?"top":"left"]=`${index*this.side}px`,{node}})}};var ALL_CELLS_UP_TO=2500,OVERSCAN=2,UNMEASURED=640,Grid=class{board=element("div","board",{role:"grid"});rulers={rows:new Ruler(
"rows"),cols:new Ruler("cols")};element=element("div","scroller",{tabindex:-1},this.board);rows=0;cols=0;cursor=[0,0];side=0;lookOf=()=>({
state:"covered",marks:""});drawn=new Map;constructor(label,signal){this.board.setAttribute("aria-label",label),this.element.
append(this.rulers.rows.element,this.rulers.cols.element),this.board.addEventListener("focusin",event=>this.setCursor(this.
cellOf(event)??this.cursor));let follow=()=>this.isWindowed()&&this.draw();this.element.addEventListener("scroll",follow,
{passive:!0});let resizes=new ResizeObserver(follow);resizes.observe(this.element),signal.addEventListener("abort",()=>resizes.
disconnect())}show(rows,cols,side,lookOf){if(this.lookOf=lookOf,rows===this.rows&&cols===this.cols&&side===this.side){this.
draw();return}let hadFocus=this.board.matches(":focus-within");Object.assign(this,{rows,cols,side}),this.cursor=this.onBoard(
this.cursor),this.drawn.clear(),this.board.replaceChildren(),this.board.style.cssText=`--msw-side: ${side}px; width: ${cols*
side}px; height: ${rows*side}px`,this.board.setAttribute("aria-rowcount",String(rows)),this.board.setAttribute("aria-col\
count",String(cols)),this.rulers.rows.reset(rows,side),this.rulers.cols.reset(cols,side),this.draw(),hadFocus&&this.focus(
this.cursor)}cellOf(event){let node=event.composedPath()[0];return node instanceof HTMLElement&&this.board.contains(node)&&
node.dataset.row?[Number(node.dataset.row),Number(node.dataset.col)]:null}nodeAt([row,col]){return this.drawn.get(row)?.
cells.get(col)?.node}focus(cell,focusVisible=!0){this.setCursor(this.onBoard(cell)),this.nodeAt(this.cursor)?.focus({preventScroll:!0,
focusVisible})}point(cell){this.board.matches(":focus-within")||this.setCursor(cell),this.bringIntoSight(cell,4)}bringIntoSight([
row,col],around=1){let{scrollTop,scrollLeft,clientHeight,clientWidth}=this.element,nearest=(scroll,index,room)=>scrollToShow(
scroll,room,index*this.side,this.side,around*this.side);this.element.scrollTo(nearest(scrollLeft,col,clientWidth-this.board.
offsetLeft),nearest(scrollTop,row,clientHeight-this.board.offsetTop))}onBoard([row,col]){return[Math.max(0,Math.min(row,
this.rows-1)),Math.max(0,Math.min(col,this.cols-1))]}setCursor(cell){this.nodeAt(this.cursor)?.setAttribute("tabindex","\
-1"),this.cursor=cell,this.nodeAt(cell)||this.draw(),this.nodeAt(cell)?.setAttribute("tabindex","0")}isWindowed(){return this.
rows*this.cols>ALL_CELLS_UP_TO}inSight(axis){let[first,end]=[0,axis?this.cols:this.rows];if(this.isWindowed()){let scroll=axis?
this.element.scrollLeft:this.element.scrollTop,room=(axis?this.element.clientWidth:this.element.clientHeight)||UNMEASURED;
first=Math.max(first,Math.floor(scroll/this.side)-OVERSCAN),end=Math.min(end,Math.ceil((scroll+room)/this.side)+OVERSCAN)}
let indexes=Array.from({length:end-first},(_,offset)=>first+offset);return[...new Set([...indexes,this.cursor[axis]])].sort(
(a,b)=>a-b)}draw(){let[rows,cols]=[this.inSight(0),this.inSight(1)];this.rulers.rows.draw(rows),this.rulers.cols.draw(cols),
keepOnly(this.board,this.drawn,rows,row=>this.newRow(row));for(let[row,{node,cells}]of this.drawn){keepOnly(node,cells,cols,
col=>this.newCell(row,col)),this.isWindowed()&&this.leaveGaps(cols,cells);for(let[col,drawn]of cells){let look=this.lookOf(
[row,col]);paint(drawn.node,[row,col],look,drawn.look),drawn.look=look}}}leaveGaps(cols,cells){for(let[index,col]of cols.
entries()){let[drawn,gap]=[cells.get(col),col-(cols[index-1]??-1)-1];!drawn||gap===(drawn.gap??0)||(drawn.gap=gap,drawn.
node.style.marginLeft=`${gap*this.side}px`)}}newRow(row){let node=element("div","row",{role:"row","aria-rowindex":row+1});
return node.style.top=`${row*this.side}px`,{node,cells:new Map}}newCell(row,col){let tabindex=row===this.cursor[0]&&col===
this.cursor[1]?0:-1,attributes={role:"gridcell","aria-colindex":col+1,"data-row":row,"data-col":col,tabindex};return{node:element(
"div","cell",attributes)}}};function scrollToShow(scroll,room,start,length,margin){let spare=Math.max(0,Math.min(margin,
(room-length)/2));return Math.min(Math.max(scroll,start+length+spare-room),start-spare)}var PAGE=10;function bindKeyboard(grid,actions){grid.board.addEventListener("keydown",event=>{if(isHostKey(event))return;
let key=event.key.toLowerCase(),target=destination(key,grid.cursor,event.ctrlKey||event.metaKey),action=event.ctrlKey||event.
metaKey||event.altKey?void 0:actions[key];target?(grid.focus(target),grid.bringIntoSight(grid.cursor),grid.nodeAt(grid.cursor)?.
scrollIntoView({block:"nearest",inline:"nearest"})):action&&!event.repeat&&action(grid.cursor),(target||action)&&event.preventDefault()})}
function destination(key,[row,col],toCorner){return{arrowup:[row-1,col],arrowdown:[row+1,col],arrowleft:[row,col-1],arrowright:[
row,col+1],pageup:[row-PAGE,col],pagedown:[row+PAGE,col],home:[toCorner?0:row,0],end:[toCorner?1/0:row,1/0]}[key]}var COVERED={state:"covered",marks:""},canOpen=state=>state==="covered"||state==="question";function block([row,col]){return[
-1,0,1].flatMap(down=>[-1,0,1].map(right=>[row+down,col+right]))}function looks(snapshot,waiting){if(snapshot.paused)return()=>COVERED;
let{view,note,odds,mine_map,start}=snapshot,[rows,cols]=sizeOf(snapshot),percents=odds?atob(odds):void 0,placeOf=([row,col])=>row*
cols+col,flagged=new Map,marked=new Map,stateAt2=cell=>flagged.get(placeOf(cell))??stateOf(view[cell[0]]?.[cell[1]]),onBoard=([
row,col])=>row>=0&&row<rows&&col>=0&&col<cols;for(let cell of note.named)marked.set(placeOf(cell),"named");for(let cell of note.
mines)marked.set(placeOf(cell),"proved");for(let cell of note.numbers)marked.set(placeOf(cell),"reason");note.cell&&marked.
set(placeOf(note.cell),"hint"),start&&marked.set(placeOf(start),note.hints&&same(start,note.cell)?"hint start":"start");
for(let gesture of isOver(snapshot)?[]:waiting)if(gesture.type==="flag")flagged.set(placeOf(gesture.cell),afterFlag(stateAt2(
gesture.cell),snapshot.question_marks));else if(gesture.type==="reveal"||gesture.type==="chord"){let cells=gesture.type===
"chord"?block(gesture.cell).filter(onBoard):[gesture.cell];for(let cell of cells)canOpen(stateAt2(cell))&&marked.set(placeOf(
cell),"pending")}return cell=>{let[place2,state]=[placeOf(cell),stateAt2(cell)],marks=marked.get(place2)??"";return mine_map&&
!isOpen(state)&&!isOver(snapshot)&&mine_map[cell[0]]?.[cell[1]]==="*"&&(marks=`${marks} mine`.trim()),{state,marks,odds:percents&&
canOpen(state)?percents.charCodeAt(place2):void 0}}}function afterFlag(state,questionMarks){return{covered:"flag",flag:questionMarks?
"question":"covered",question:"covered"}[state]??state}var LEFT=1,RIGHT=2,LONG_PRESS=400,SWIPE=10,AFTER_TOUCH=600;function bindPointer(grid,hands,signal){bindMouse(grid,hands,
signal),bindTouch(grid,hands,signal),grid.board.addEventListener("contextmenu",event=>{event.preventDefault(),event.stopPropagation()})}
function bindMouse(grid,hands,signal){let gesture=null,pressedAt=-1/0,touchedAt=-1/0,echoesTouch=event=>event.timeStamp-
touchedAt<AFTER_TOUCH;for(let type of["pointerdown","pointerup"])grid.board.addEventListener(type,event=>{event.pointerType===
"touch"&&(touchedAt=event.timeStamp)});function end(cell){gesture&&(cell?hands.release(gesture,cell):hands.hold(gesture,
null),gesture=null)}grid.board.addEventListener("mousedown",event=>{let cell=grid.cellOf(event);!cell||event.button>2||(event.
preventDefault(),event.stopPropagation(),!echoesTouch(event)&&(grid.focus(cell,!1),event.button===1||event.buttons===(LEFT|
RIGHT)?gesture="both":gesture=event.button===2||event.ctrlKey||event.metaKey?"secondary":"primary",hands.hold(gesture,cell)))});
let anywhere={signal,capture:!0};window.addEventListener("mousemove",event=>{event.buttons||end(null),gesture&&hands.hold(
gesture,grid.cellOf(event))},anywhere),window.addEventListener("mouseup",event=>end(grid.cellOf(event)),anywhere);for(let type of[
"mouseup","pointerup"])grid.board.addEventListener(type,event=>{pressedAt=event.timeStamp});grid.board.addEventListener(
"click",event=>{let cell=grid.cellOf(event),alone=!event.detail&&event.timeStamp-pressedAt>100&&!echoesTouch(event);cell&&
alone&&hands.release("primary",cell)})}function bindTouch(grid,hands,signal){let longPress=timer(signal),touch=null;function end(gesture){
touch&&(longPress.stop(),gesture?hands.release(gesture,touch.cell):hands.hold("primary",null),touch=null)}grid.board.addEventListener(
"pointerdown",event=>{let cell=grid.cellOf(event);event.pointerType!=="touch"||!cell||(event.preventDefault(),end(),event.
isPrimary&&(touch={cell,x:event.clientX,y:event.clientY},hands.hold("primary",cell),longPress.set(LONG_PRESS,()=>end("se\
condary"))))}),grid.board.addEventListener("pointermove",event=>{touch&&Math.hypot(event.clientX-touch.x,event.clientY-touch.
y)>SWIPE&&end()}),grid.board.addEventListener("pointerup",event=>{end(touch&&same(grid.cellOf(event),touch.cell)?"primar\
y":void 0)}),grid.board.addEventListener("pointercancel",()=>end())}function field(first,send,settings,signal){let grid=new Grid("Minefield",signal),snapshot=first,pressed=[],borrowed,pointedFor="";
grid.element.classList.add("msw-minefield");function moveFor(gesture,[row,col]){return gesture==="both"||gesture==="prim\
ary"&&isOpen(stateOf(snapshot.view[row]?.[col]))?"chord":gesture==="secondary"||settings.flagMode()?"flag":"reveal"}function cellsUnder(gesture,cell){
return!cell||isOver(snapshot)?[]:{reveal:[cell],chord:block(cell),flag:[]}[moveFor(gesture,cell)]}function hold(gesture,cell){
for(let node of pressed)delete node.dataset.pressed;pressed=cellsUnder(gesture,cell).flatMap(each=>grid.nodeAt(each)??[]);
for(let node of pressed)node.dataset.pressed=""}function release(gesture,cell){!borrowed&&!snapshot.paused&&send({type:moveFor(
gesture,cell),cell}),hold(gesture,null)}let primary=cell=>release("primary",cell);bindPointer(grid,{hold,release},signal),
bindKeyboard(grid,{enter:primary," ":primary,f:cell=>release("secondary",cell)});function show(next,{waiting}){snapshot=
next,grid.show(...sizeOf(next),settings.cellSize(),borrowed??looks(next,waiting)),grid.board.classList.toggle("msw-won",
next.status==="won"&&!borrowed);let{cell,text,hints}=next.note,occasion=[next.game,hints,cell,text].join();cell&&occasion!==
pointedFor&&grid.point(cell),pointedFor=occasion}function lend(lookOf,pointAt){borrowed=lookOf,lookOf&&grid.show(...sizeOf(
snapshot),settings.cellSize(),lookOf),pointAt&&grid.point(pointAt)}return{element:grid.element,show,lend,focus:()=>grid.
focus(grid.cursor,!1)}}function header(send,signal){let counter=element("output","readout counter",{"aria-label":"Mines left","aria-live":"off"}),
clock=element("div","readout clock",{role:"timer","aria-label":"Seconds"}),face=element("button","face",{type:"button","\
aria-label":"New game",title:"New game (N)"}),tick=timer(signal),mood="idle",held=!1,shown;function showFace(isHeld){held=
isHeld;let look=held?"pressed":mood;face.dataset.face!==look&&(face.dataset.face=look)}function runClock(startedAt){let milliseconds=performance.
now()-startedAt;setText(clock,String(Math.floor(milliseconds/1e3))),tick.set(1e3-milliseconds%1e3,()=>runClock(startedAt))}
face.addEventListener("click",()=>send({type:"new"})),face.addEventListener("pointerdown",event=>showFace(event.button===
0)),face.addEventListener("keydown",event=>showFace(event.key===" "));for(let type of["pointerup","pointerleave","pointe\
rcancel","keyup","blur"])face.addEventListener(type,()=>showFace(!1));function show(snapshot,{hasKernel}){hasKernel||tick.
stop(),snapshot!==shown&&(shown=snapshot,mood=isOver(snapshot)?snapshot.status:"idle",showFace(held),setText(counter,String(
snapshot.mines_left)),tick.stop(),snapshot.status==="playing"&&!snapshot.paused?runClock(performance.now()-snapshot.elapsed*
1e3):setText(clock,String(Math.floor(snapshot.elapsed))))}return{element:element("div","header",{},counter,face,clock),show}}var EDGES=24,NARROW_EDGES=16,HEADER=230,SIDE_COLUMN=304,ONE_ROW=760,SMALLEST_SCALE=.8,stacked=room=>room>=ONE_ROW?"aroun\
d":"narrow";function layoutFor(room,[rows,cols],cellSize){let forCells=room-widthOfNumbers(rows);if(forCells>=Math.max(cols*
cellSize,HEADER)+EDGES+SIDE_COLUMN)return{name:"beside",side:cellSize};let name=stacked(room),fitting=Math.floor((forCells-
(name==="narrow"?NARROW_EDGES:EDGES))/cols);return{name,side:fitting>=cellSize*SMALLEST_SCALE?Math.min(fitting,cellSize):
cellSize}}function gauge(onResize,signal){let node=element("div","gauge"),room=Number.MAX_SAFE_INTEGER,resizes=new ResizeObserver(
([entry2])=>{room=Math.round(entry2?.contentRect.width||room),onResize()});return resizes.observe(node),signal.addEventListener(
"abort",()=>resizes.disconnect()),{element:node,room:()=>room}}function sizeForm(send,list,onStarted,onToggle){let number=()=>element("input","field",{type:"number",inputmode:"numeric"}),
fields={Rows:number(),Columns:number(),Mines:number()},labels=Object.entries(fields).map(([name,input])=>element("label",
"",{},name,input)),errorPlace=element("div","error-place"),startButton=button("Start",start),buttons=element("div","bar",
{},startButton,button("Cancel",close)),form=sheet("size","Custom size",close,element("div","size-fields",{},...labels),errorPlace,
buttons),latest,game;startButton.classList.add("msw-primary");function start(){let typed={rows:fields.Rows.value,cols:fields.
Columns.value,mines:fields.Mines.value};send({type:"new",...typed},{errorPlace,onDone:onStarted})}function open(){if(form.
hidden&&latest){let now=[...sizeOf(latest),latest.mines];for(let[index,input]of Object.values(fields).entries())input.value=
String(now[index]);errorPlace.firstElementChild?.replaceChildren()}form.hidden=!1,onToggle(),fields.Rows.focus(),fields.
Rows.select()}function close(){form.matches(":focus-within")&&list.focus(),form.hidden=!0,onToggle()}function show(snapshot){
let isNewGame=snapshot.game!==game;if([latest,game]=[snapshot,snapshot.game],!form.hidden){for(let[name,input]of Object.
entries(fields))input.setAttribute("aria-invalid",String(errorPlace.textContent?.startsWith(name)));isNewGame&&close()}}
for(let input of Object.values(fields))input.addEventListener("keydown",event=>event.key==="Enter"&&!isHostKey(event)&&start());
return{element:form,open,close,show,isOpen:()=>!form.hidden}}var LEVELS=["Beginner","Intermediate","Advanced","Custom"];function level(send,onStarted){let options=LEVELS.map(name=>[
name.toLowerCase(),name]),list=select("Level",options,()=>byKey?browse():choose()),edit=iconButton("edit","Change the si\
ze",choose),advice=element("span","tip",{hidden:""},"Enter chooses it"),noGuess=gameSwitch("No guessing","no-guess",snapshot=>snapshot.
no_guess,send),size=sizeForm(send,list,onStarted,()=>redraw()),byKey=!1,browsing=!1,redraw=()=>{};function browse(){browsing=
!0,redraw()}function choose(){let chosen=list.value;if(browsing=!1,chosen==="custom"){size.open();return}send({type:"new",
level:chosen},{onDone:onStarted}),size.close()}for(let type of["keydown","keypress"])list.addEventListener(type,event=>{
byKey=event.key!=="Enter",setTimeout(()=>{byKey=!1}),!(event.key!=="Enter"||!browsing)&&(event.preventDefault(),choose())});
for(let type of["blur","pointerdown"])list.addEventListener(type,()=>{browsing=!1,redraw()});function show(snapshot,outlook){
redraw=()=>show(snapshot,outlook),noGuess.show(snapshot,outlook),size.show(snapshot);let asked=outlook.justSent.findLast(
gesture=>gesture.type==="new")?.level,shown=size.isOpen()?"custom":asked??snapshot.level;!browsing&&list.value!==shown&&
(list.value=shown),setHidden(advice,!browsing),setHidden(edit,shown!=="custom"||browsing)}return{element:element("div","\
bar setup",{},list,edit,advice,noGuess.element),form:size.element,show}}function panel(name,...children){let errorPlace=element("div","error-place"),node=element("div","stack panel",{role:"gro\
up","aria-label":`${name} options`},...children,errorPlace);return{name,element:node,errorPlace,clearError:()=>errorPlace.
firstElementChild?.replaceChildren()}}var textArea=label=>element("textarea","field",{"aria-label":label,rows:4,spellcheck:"\
false"});var FORMATS=[["save","Whole game"],["legacy","Mines only: legacy"],["mbf","Mines only: MBF"]];function fileOf(format,text){
if(format!=="mbf")return new File([text],"minesweeper.txt",{type:"text/plain"});let bytes=Uint8Array.from(text.match(/\w\w/g)??
[],hex=>Number.parseInt(hex,16));return new File([bytes],"minesweeper.mbf",{type:"application/octet-stream"})}function exporter(send,close){
let text=textArea("Saved game"),result=element("span","",{role:"status"}),format=select("Format",FORMATS,request),buttons=[
button("Copy",copy),button("Save as a file",download)],box=panel("Export",format,text,element("div","bar",{},...buttons,
result)),position="",arrived="",requests=0;text.readOnly=!0;function fill(save){text.value=save,setText(result,"");for(let each of buttons)
setEnabled(each,save!=="")}function request(){let mine=++requests;arrived="",fill("");function onDone(){mine!==requests||
box.element.hidden||(fill(arrived),box.element.parentElement?.matches(":focus-within")&&!format.matches(":focus")&&text.
focus(),text.select())}send({type:"export",format:format.value},{onDone,errorPlace:box.errorPlace})}async function copy(){
text.focus(),text.select();try{await navigator.clipboard.writeText(text.value),setText(result,"Copied.")}catch{setText(result,
"It is selected: press Ctrl+C or \u2318C.")}}function download(){let file=fileOf(format.value,text.value),link=element("\
a","",{href:URL.createObjectURL(file),download:file.name});link.click(),setTimeout(()=>URL.revokeObjectURL(link.href),6e4)}
function show(snapshot){let now=[snapshot.game,snapshot.revision,snapshot.assisted].join();now!==position&&text.value&&close(),
position=now}function receive(save){arrived=save}return{...box,onOpen:request,onClose:()=>fill(""),show,receive}}var CONTROLS=[["Reveal","Click, tap, Enter or Space"],["Flag","Right-click, long press or F"],["Chord","Click a number t\
hat has all its flags, to reveal the rest around it"],["Move","Arrow keys. Escape leaves the board"],["New game","The fa\
ce or N"],["Pause","P"]];function help(){let entries=CONTROLS.flatMap(([what,how])=>[element("b","",{},what),element("sp\
an","",{},how)]);return panel("Help",element("p","",{},"Open every cell that has no mine. A number counts the mines arou\
nd it. (2, 5) is row 2, column 5."),element("div","how-to",{},...entries),element("p","",{},"3BV is the fewest reveals t\
hat clear a board, so 3BV/s compares speed on easy and hard boards."))}var MAX_MEGABYTES=7;function importer(send,refuse,close){let text=textArea("Text to import"),file=element("input","",{type:"\
file",hidden:""}),load=button("Load",()=>upload(new Blob([text.value]))),choose=button("Choose a file",()=>file.click()),
keep=button("Keep playing",withdraw),replace=button("Replace",()=>send({type:"confirm",replace:!0},{errorPlace:box.errorPlace})),
words=element("span","question",{role:"alert"}),question=element("div","bar",{hidden:""},words,replace,keep),box=panel("\
Import",text,element("div","bar",{},load,choose,file),question),uploaded=!1,game;text.placeholder="Paste a save, a map, \
MBF as hex or a game ID";function upload(blob){if(blob.size>MAX_MEGABYTES*2**20){let why=`That is over the ${MAX_MEGABYTES}\
 MB that a notebook can send. Open it in Python with Game.load.`;refuse(why,box.errorPlace);return}let reader=new FileReader;
reader.onload=()=>{uploaded=!0,send({type:"import",data:String(reader.result).split("base64,")[1]??""},{errorPlace:box.errorPlace})},
reader.onerror=()=>refuse("The file could not be read.",box.errorPlace),reader.readAsDataURL(blob)}function withdraw(){uploaded&&
(uploaded=!1,send({type:"confirm",replace:!1}))}text.addEventListener("input",withdraw),file.addEventListener("change",()=>{
file.files?.[0]&&upload(file.files[0]),file.value=""});function show(snapshot){snapshot.game!==game&&(game=snapshot.game,
uploaded=!1,box.element.hidden||close());let asking=uploaded&&snapshot.asking;if(asking!==question.hidden)return;let hadFocus=box.
element.matches(":focus-within");question.hidden=!asking,setText(words,asking?"Replace the game under way?":""),hadFocus&&
(asking?keep:text).focus()}function onClose(){text.value="",box.clearError(),withdraw()}return{...box,onOpen:()=>text.focus(),
onClose,show}}var RULE="A game counts if you play it by hand, with no help, on a level's random board.";function bestTimes(send){let lists=element(
"div","stack times",{role:"group","aria-label":"Quickest wins",tabindex:0}),clear=button("Clear",()=>ask(!0)),keep=button(
"Keep them",()=>ask(!1)),confirm=button("Clear them",()=>request(!0)),words=element("span","question",{role:"alert"},"Cl\
ear all the best times? That cannot be undone."),question=element("div","bar",{hidden:""},words,confirm,keep),rule=element(
"p","faint",{},RULE),footer=element("div","times-footer",{},rule,clear),box=panel("Best times",lists,footer,question),latest;
function ask(asking){let hadFocus=box.element.matches(":focus-within");[question.hidden,footer.hidden]=[!asking,asking],
hadFocus&&(asking?keep:clear).focus()}function request(clearing){ask(!1),send({type:"times",clear:clearing},{errorPlace:box.
errorPlace})}function receive({times,hindrance}){setText(rule,hindrance||RULE);let isCurrent=({level:level2,no_guess})=>level2===
latest?.level&&no_guess===latest.no_guess,shown=times.filter(list=>list.played||!list.no_guess);lists.replaceChildren(...shown.
toSorted((a,b)=>Number(isCurrent(b))-Number(isCurrent(a))).map(listOf)),setEnabled(clear,times.some(list=>list.played))}
function show(snapshot){let changed=snapshot.status!==latest?.status;latest=snapshot,changed&&!box.element.hidden&&request(
!1)}return{...box,onOpen:()=>request(!1),show,receive}}function listOf({level:level2,no_guess,played,won,wins}){let name=level2.
charAt(0).toUpperCase()+level2.slice(1)+(no_guess?", no guessing":""),tally=element("span","faint",{},`${played} played,\
 ${won} won`),title=element("div","times-title",{},element("b","",{},name)," ",tally);if(!wins.length)return title;let row=(tag,cells)=>element(
"tr","",{},...cells.map(cell=>element(tag,"",{},String(cell)))),rows=wins.map((win,index)=>row("td",[index+1,win.time,win.
bbbv,win.clicks,win.date])),head=row("th",["#","Time","3BV","Clicks","Date"]);return element("div","",{},title,element("\
table","",{"aria-label":name},head,...rows))}function menu(send,refuse){let[times,exported]=[bestTimes(send),exporter(send,()=>choose(void 0))],panels=[help(),times,
exported,importer(send,refuse,close)],toggleOf=panel2=>button(panel2.name,()=>choose(panel2===chosen?void 0:panel2)),toggles=new Map(
panels.map(panel2=>[panel2,toggleOf(panel2)])),shelf=element("div","bar",{},...toggles.values()),node=sheet("menu","More",
close,shelf,...panels.map(panel2=>panel2.element)),opener=button("Menu",()=>node.hidden?setOpen(!0):close()),chosen;function setOpen(open){
node.matches(":focus-within")&&opener.focus(),node.hidden=!open,opener.setAttribute("aria-expanded",String(open)),open&&
shelf.querySelector("button")?.focus()}function close(){choose(void 0),setOpen(!1)}function choose(next){let last=chosen;
chosen=next,last?.element.matches(":focus-within")&&toggles.get(last)?.focus();for(let[panel2,toggle2]of toggles)panel2.
element.hidden=panel2!==next,toggle2.setAttribute("aria-expanded",String(panel2===next));last?.onClose?.(),next?.onOpen?.(),
next&&node.scrollIntoView({block:"nearest"})}function show(snapshot){for(let panel2 of panels)panel2.show?.(snapshot)}function receive(reply){
"export"in reply?exported.receive(reply.export):times.receive(reply)}return opener.setAttribute("aria-haspopup","dialog"),
close(),{element:node,opener,shelf,close,show,receive}}var CLICKS_TO_SETTLE=3;function messageLine(send,{review:review2,welcomeBack,notes,shelf}){let note=element("p","note",{
role:"status"}),news=element("p","unseen",{"aria-live":"polite","aria-atomic":"true"}),welcome=element("p","welcome fain\
t",{},"Click a cell to begin. A right-click or a long press puts a flag."),back=button("Back to the last game",()=>send(
{type:"last-game"},{onDone:welcomeBack})),resume=button("Resume last game",()=>send({type:"kept-game"},{onDone:welcomeBack})),
reviewButton=button("Review",review2),offers=element("div","bar offers",{},reviewButton,resume,back);for(let offer of[reviewButton,
resume])offer.classList.add("msw-primary");function show(snapshot,{hasKernel}){note.dataset.status!==snapshot.status&&(note.
dataset.status=snapshot.status);let text=snapshot.paused?"":snapshot.note.text;note.textContent!==text&&note.replaceChildren(
...withWholeCells(text)),setText(news,snapshot.paused?"Paused.":snapshot.news),setHidden(welcome,snapshot.status!=="read\
y"||snapshot.note.text!==""||!hasKernel),setHidden(reviewButton,!(isOver(snapshot)&&snapshot.can_undo)),setHidden(resume,
!snapshot.can_resume),setHidden(back,!snapshot.can_go_back),putIn(snapshot.clicks<CLICKS_TO_SETTLE?offers:shelf,back),putIn(
snapshot.status==="ready"&&!snapshot.can_undo?offers:shelf,resume)}return{element:element("div","message",{},element("di\
v","words",{},note,notes,welcome),offers,news),show}}function putIn(place2,node){node.parentNode!==place2&&place2.append(
node)}function withWholeCells(text){return text.split(/(\(\d+, \d+\))/).map((piece,index)=>index%2?element("span","cell-\
name",{},piece):piece).filter(Boolean)}function pause(send,board,signal){let button2=iconButton("pause","Pause",()=>send({type:paused?"resume":"pause"})),advice=element(
"span","",{},"Click here or press P to go on."),cover=element("div","cover",{hidden:""},element("b","",{},"Paused"),advice),
leaving=timer(signal),paused=!1,running=!1,boardHadFocus=!1;cover.addEventListener("click",()=>{boardHadFocus=!0,button2.
focus({preventScroll:!0}),send({type:"resume"})});function onVisibility(){(document.hidden||document.visibilityState==="\
hidden")&&leaving.set(0,()=>running&&send({type:"pause"}))}document.addEventListener("visibilitychange",onVisibility,{signal});
function show(snapshot){running=snapshot.status==="playing"&&!snapshot.paused,setEnabled(button2,snapshot.status==="play\
ing"),snapshot.paused!==paused&&(paused=snapshot.paused,setIcon(button2,paused?"play":"pause",paused?"Resume":"Pause"),button2.
classList.toggle("msw-primary",paused),paused&&(boardHadFocus=board.element.matches(":focus-within")),paused&&boardHadFocus&&
button2.focus({preventScroll:!0}),cover.hidden=!paused,board.element.style.visibility=paused?"hidden":"",!paused&&boardHadFocus&&
button2.matches(":focus")&&board.focus())}return{element:button2,cover,show}}var SPEEDS=[1,4,15,60,250,1e3,5e3],FRAME=1e3/60;function controls(goTo,signal){let ticks=timer(signal),[step,last,limit]=[
0,0,0],opens=[],playing=!1;function setPlaying(on){playing=on,setIcon(play,on?"pause":"play",on?"Pause":"Play"),on?tick():
ticks.stop()}function tick(){let pause2=Math.max(1e3/Number(speed.value),FRAME);ticks.set(pause2,()=>{goTo(Math.min(step+
Math.round(pause2*Number(speed.value)/1e3),limit)),setPlaying(step<limit)})}function togglePlaying(){!playing&&step===last&&
goTo(0),setPlaying(!playing)}function jump(to){setPlaying(!1),goTo(Math.max(0,Math.min(to,limit)))}let previousCell=()=>jump(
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
setEnabled(each,step>0);for(let each of forwards)setEnabled(each,step<last)}let buttons=element("div","bar tight",{},...backwards,
play,...forwards),track=element("div","bar track",{},slider,position);return{element:element("div","bar",{},buttons,speed,
track),slider,onKey,show,play(linesASecond){speed.value=String(linesASecond),setPlaying(!0)},pause:()=>setPlaying(!1),isPlaying:()=>playing}}var PAINTS="#f7f7f7 #0b5394 #e69f00 #007a5a #f5e96b #882255 #88ccee #b84a00 #222222 #cc79a7".split(" "),ISLANDS="#e69f00\
 #007a5a #f5e96b #882255 #0b5394 #cc79a7 #b84a00".split(" "),ORDER="#eaf8d8 #c2ebb8 #93dbb0 #62c6b1 #3fabb6 #2374a8 #355\
7a0 #3f3a8c #35206b".split(" ");function inked(fill){let channel=at=>Number.parseInt(fill.slice(at,at+2),16),brightness=.3*
channel(1)+.59*channel(3)+.11*channel(5);return{fill,ink:brightness>128?"#10141c":"#ffffff"}}var[paints,islands,order]=[
PAINTS.map(inked),ISLANDS.map(inked),ORDER.map(inked)],UNKNOWN=inked("#999999"),WATER=inked("#d7ecfa"),LAND=inked("#6e67\
5c"),paintColors=label=>paints[Number(label)]??UNKNOWN,islandColors=number=>islands[(number-1)%islands.length]??UNKNOWN,
orderColors=(before,all)=>order[Math.floor(before*(order.length-1)/Math.max(all-1,1)+.5)]??UNKNOWN;var WORDS={minesweeper:{done:"open",count:"Cells opened",question:"Which cell opens next?",editSwitch:"Edit mines",editAdvice:"\
Click a cell to put or take a mine.",marks:["start","current","waiting","seen","mine"]},paint:{done:"painted",count:"Cel\
ls painted",question:"Which cell is painted next?",editSwitch:"Edit picture",editAdvice:"Click a cell to give it the bru\
sh's colour.",marks:["start","current","waiting","seen"]},islands:{done:"found",count:"Land found",question:"Which cell \
of land is found next?",editSwitch:"Edit land",editAdvice:"Click a cell to turn it into land or water.",marks:["current",
"waiting","seen"]}};function legendOf({problem,color,recordings},order2){let ground={minesweeper:void 0,paint:paintColors("0"),islands:WATER}[problem],
entries=WORDS[problem].marks.map(mark=>entry(sample(mark,ground),mark));return problem==="islands"&&entries.unshift(entry(
sample("",WATER),"water"),entry(sample("",LAND),"land")),problem==="paint"&&entries.unshift(entry(sample("",paintColors(
`${color}`),`${color}`),"new colour")),order2&&entries.push(entry("first",ramp(),"last")),recordings.some(({suspect})=>suspect>=
0)&&entries.push(entry(element("span","statement",{"data-suspect":""},"suspect line"))),entries}var entry=(...parts)=>element(
"span","entry",{},...parts);function sample(marks,colors,text=""){let node=element("span","cell",{"data-marks":marks},text);
return colors&&Object.assign(node.style,{backgroundColor:colors.fill,color:colors.ink}),node}function ramp(){let node=element(
"span","ramp");return node.style.background=`linear-gradient(to right, ${ORDER.join()})`,node}function code(onRunTo){let node=element("div","code",{role:"group"}),lines=[],source;function newLine(text,index,suspect){
let statement=text.trimStart(),indent=element("span","indent",{},text.slice(0,text.length-statement.length)),line=element(
"div","line",{},indent,element("span","statement",{},statement||" "));return statement&&(Object.assign(line,{role:"butto\
n",tabIndex:-1,title:"Run to this line"}),suspect&&(line.dataset.suspect="",line.title="The checker points at this line.\
 Run to it"),line.addEventListener("click",({detail})=>(detail>1||!getSelection()?.toString())&&onRunTo(index))),line}function setTabStop(line){
node.querySelector('[tabindex="0"]')?.setAttribute("tabindex","-1"),line?.setAttribute("tabindex","0")}node.addEventListener(
"focusin",({target})=>setTabStop(target)),node.addEventListener("keydown",event=>{if(isHostKey(event))return;let focused=event.
target,buttons=lines.filter(line=>line.role),at=buttons.indexOf(focused),to={ArrowUp:at-1,ArrowDown:at+1,Home:0,End:buttons.
length-1}[event.key];if(to!==void 0)buttons[to]?.focus();else if(event.key==="Enter"||event.key===" ")onRunTo(lines.indexOf(
focused));else return;event.preventDefault()});function bringIntoSight({offsetTop,offsetHeight}){let lowest=offsetTop+2*
offsetHeight-node.clientHeight;node.scrollTop=Math.min(Math.max(node.scrollTop,lowest),offsetTop-offsetHeight)}function show(recording,line){
source!==recording.source&&(source=recording.source,lines=source.map((text,index)=>newLine(text,index,index===recording.
suspect)),node.hidden=lines.length===0,node.setAttribute("aria-label",`Code of ${recording.name}`),node.replaceChildren(
...lines)),node.querySelector("[aria-current]")?.removeAttribute("aria-current"),lines[line]?.setAttribute("aria-current",
"step"),node.matches(":focus-within")||setTabStop(lines[line]??lines.find(each=>each.role));let telling=lines[line]??lines[recording.
suspect];telling&&bringIntoSight(telling)}return{element:node,show}}function fittingSide(rows,cols,{width,shared},largest){let byWidth=(width-22)/cols;width>=680?byWidth-=400/cols:shared||
(byWidth=Math.max(byWidth,12));let side=Math.floor(Math.min(400/rows,width?byWidth:largest));return Math.min(Math.max(side,
7),largest)}var CALLS="call stack";var nameOf=cell=>`(${cell[0]}, ${cell[1]})`,lastStep=recording=>recording.lines.length-1,itemOf=(recording,index=-1)=>recording.
items[index]??[""],cellAt=(recording,step)=>itemOf(recording,recording.cells[step])[1]??null;function sentenceOf(recording,index,cell){
return(recording.sentences[index??-1]??"").replaceAll("\0",cell?nameOf(cell):"")}function countUpTo(steps,step){return steps.
findLastIndex(each=>each<=step)+1}function applyEdit(held,[,,at,removed,added]){if(added.length<1e3)return held.splice(at,
removed,...added);let rest=held.splice(at);for(let item of added.concat(rest.slice(removed)))held.push(item);return rest.
slice(0,removed)}function containersAt(recording,step){let contents=recording.containers.map(()=>[]);for(let edit of recording.
edits){let[when,container2]=edit;if(when>step)break;applyEdit(contents[container2]??[],edit)}return recording.containers.
map(([name,kind,role],index)=>({name,kind,role,items:(contents[index]??[]).map(item=>itemOf(recording,item))}))}function variablesAt({
assignments,depths,names,values},step){let latest=new Map,field2=place2=>assignments[place2]??-1;for(let at=0;at<assignments.
length&&field2(at)<=step;at+=4){if(field2(at+1)!==depths[step])continue;let name=field2(at+2);name===-1?latest.clear():field2(
at+3)===-1?latest.delete(name):latest.set(name,at)}return[...latest].map(([name,at])=>({name:names[name]??"",value:values[field2(
at+3)]??"",changed:field2(at)===step}))}function stateAt(recording,step){let cell=cellAt(recording,step),containers=containersAt(
recording,step),opened=recording.opened.slice(0,countUpTo(recording.opens,step)),held=role=>{let items=containers.flatMap(
container2=>container2.role===role?container2.items:[]);return new Set(items.flatMap(([,each])=>each?nameOf(each):[]))};
return{cell,line:recording.lines[step]??-1,sentence:sentenceOf(recording,recording.says[step],cell),opened:new Map(opened.
map((each,order2)=>[nameOf(each),order2])),openings:opened.length,waiting:held("waiting"),seen:held("seen"),looks:countUpTo(
recording.looks,step),peak:countUpTo(recording.peaks,step),containers,variables:variablesAt(recording,step),printed:recording.
prints.reduce((all,[when,text])=>when<=step?all+text:all,"")}}function stepOnLine({lines},line,from){return[lines.indexOf(
line,from+1),lines.lastIndexOf(line)].find(step=>step!==-1)}var FACES={minesweeper:(held,label)=>({state:stateOf(label),marks:held==="*"&&!label?"mine":""}),paint(held,label){let digit=label??
held,spoken=`${label?"painted ":""}colour ${digit}`;return{state:digit,marks:"",text:digit,spoken,colors:paintColors(digit)}},
islands(held,label){return label?{state:"island",marks:"",text:label,spoken:`island ${label}`,colors:islandColors(Number(
label))}:{state:held==="1"?"land":"water",marks:"",colors:held==="1"?LAND:WATER}}};function looks2(lesson,recording,state,overlay){
return cell=>{let name=nameOf(cell),order2=state.opened.get(name),look=FACES[lesson.problem](lesson.grid[cell[0]]?.[cell[1]]??
"",recording.labels[order2??-1]),marks=[];return same(cell,lesson.start)&&marks.push("start"),same(cell,state.cell)&&marks.
push("current"),state.waiting.has(name)?marks.push("waiting"):state.seen.has(name)&&marks.push("seen"),look.marks&&marks.
push(look.marks),same(cell,overlay.answer)&&marks.push("answer"),same(cell,overlay.miss)&&marks.push("miss"),look.marks=
marks.join(" "),overlay.order&&order2!==void 0&&(look.colors=orderColors(order2,recording.opened.length)),look}}var ENDS_SHOWN=8,ORDERS={list:"first to last",deque:"front to back",[CALLS]:"newest last"};function memory(){let variables=element(
"div","variables",{role:"group","aria-label":"Variables"}),containers=element("div","stack"),printed=element("div","prin\
ted",{role:"group","aria-label":"Printed",tabindex:0}),output=element("div","",{},element("b","",{},"Printed so far"),printed);
function show(state){variables.replaceChildren(...state.variables.map(variable));let marked=state.containers.filter(({role})=>role!==
"none"),others=state.containers.filter(({role,items})=>role==="none"&&items.length>1);containers.replaceChildren(...[...marked,
...others].map(container)),output.hidden=!state.printed,printed.textContent!==state.printed&&(setText(printed,state.printed),
printed.scrollTop=printed.scrollHeight)}return{element:element("div","stack",{},variables,output,containers),show}}function variable({
name,value,changed}){let text=[element("b","",{},name),` = ${value}`];return changed?element("mark","variable",{"data-va\
riable":name,"data-changed":"",title:"Just changed"},...text):element("span","variable",{"data-variable":name},...text)}
function container({name,kind,role,items}){let hidden=items.length-2*ENDS_SHOWN,texts=items.map(([text])=>text);hidden>1&&
texts.splice(ENDS_SHOWN,hidden,`\u2026 ${hidden} more \u2026`);let about=[name===kind?"":kind,ORDERS[kind],`holds ${items.
length}`].filter(Boolean).join(", ");return element("div","container",{"data-name":name,"data-role":role},element("div",
"",{},element("b","",{},name),` ${about}`),element("div","chips",{},...texts.map(text=>element("span","chip",{},text))))}function pane({onPick,onRunTo},signal){let grid=new Grid("Board",signal),title=element("div","title"),counts=element("di\
v","counts"),sentence=element("p","sentence"),[listing,held]=[code(onRunTo),memory()],picture=element("div","picture",{},
title,grid.element,counts),detail=element("div","stack detail",{},sentence,listing.element,held.element),node=element("d\
iv","pane",{},picture,detail),shown,room={width:0,shared:!1},pick=cell=>onPick(cell,!1);bindKeyboard(grid,{enter:pick," ":pick}),
grid.board.addEventListener("click",event=>{let cell=grid.cellOf(event);cell&&onPick(cell,event.detail>0)});let resizes=new ResizeObserver(
()=>{let width=node.clientWidth;width!==room.width&&(room={width,shared:width!==node.parentElement?.clientWidth},requestAnimationFrame(
()=>shown&&show(shown)))});resizes.observe(node),signal.addEventListener("abort",()=>resizes.disconnect());function show(scene){
shown=scene;let{lesson,recording,state,cellSize}=scene,[rows,cols]=[lesson.grid.length,lesson.grid[0]?.length??0],side=scene.
fit?fittingSide(rows,cols,room,cellSize):cellSize;grid.board.setAttribute("aria-label",`Board of ${recording.name}`),grid.
show(rows,cols,side,looks2(lesson,recording,state,scene)),setText(title,recording.name),setText(sentence,state.sentence),
counts.replaceChildren(...countsOf(scene).map(([name,value])=>count(name,value))),held.show(state),listing.show(recording,
state.line),state.cell&&grid.bringIntoSight(state.cell)}return{element:node,show}}function countsOf({lesson,recording,state}){
let counts=[[WORDS[lesson.problem].count,state.openings]];if(lesson.problem==="islands"){let numbers=[...state.opened.values()].
map(order2=>Number(recording.labels[order2]));counts.unshift(["Islands",Math.max(0,...numbers)])}return[...counts,["Cell\
s looked at",state.looks],[`Peak ${recording.measure}`,state.peak]]}function count(name,value){return element("span","",
{},`${name} `,element("b","",{},value.toLocaleString("en")))}function traffic(recording){let contents=recording.containers.map(()=>[]),put=new Map,taken=new Map;function note(cells,step,items,except){
let stayed=new Set(except),moved=items.filter(item=>!stayed.has(item)).map(item=>itemOf(recording,item)[1]);cells.set(step,
(cells.get(step)??[]).concat(moved.flatMap(cell=>cell?nameOf(cell):[])))}for(let edit of recording.edits){let[step,container2,
,,added]=edit,[,kind,role]=recording.containers[container2]??[];if(role!=="waiting"||kind===CALLS)continue;let removed=applyEdit(
contents[container2]??[],edit);note(put,step,added,removed),note(taken,step,removed,added)}return{put,taken}}function questionsOf(recording){
let{put,taken}=traffic(recording);function lastSilentStep(answers,earliest,opensAt){let holds=(cells,step2)=>cells.get(step2)?.
some(cell=>answers.has(cell)),takenAt=opensAt;for(;takenAt>earliest&&!holds(taken,takenAt);)takenAt--;let wasTaken=takenAt>
earliest,mayTell=step2=>{let cell=cellAt(recording,step2);return cell?answers.has(nameOf(cell)):!wasTaken},step=(wasTaken?
takenAt:opensAt)-1;for(;step>earliest&&mayTell(step)&&!holds(put,step);)step--;return step}let answersByStep=new Map;for(let[
order2,cell]of recording.opened.entries()){let step=recording.opens[order2]??0;answersByStep.set(step,(answersByStep.get(
step)??new Map).set(nameOf(cell),order2))}let steps=[...answersByStep.keys()];return[...answersByStep].map(([opensAt,answers],index)=>({
asksAt:lastSilentStep(answers,steps[index-1]??0,opensAt),opensAt,answers}))}function judge(recording,question,guess,done){
let name=nameOf(guess),right=question.answers.has(name),[order2=0]=right?[question.answers.get(name)]:question.answers.values(),
answer=recording.opened[order2]??guess,reason=sentenceOf(recording,recording.reasons[order2],answer);if(right)return{right,
answer,text:`Right. ${reason}`};let{opened,waiting}=stateAt(recording,question.asksAt),miss=name;return opened.has(name)?
miss+=`, which was ${done} already`:waiting.has(name)&&(miss+=", which had to wait"),{right,answer,text:`Wrong. It was ${nameOf(
answer)} and not ${miss}. ${reason}`}}var Quiz=class{constructor(recording,done){this.recording=recording;this.done=done;this.open=questionsOf(recording)}recording;done;right=0;answered=0;last;open;nextFrom(step){
return this.open.find(question=>question.asksAt>=step)}answer(question,guess){this.open=this.open.filter(each=>each!==question),
this.last={...judge(this.recording,question,guess,this.done),guess},this.answered++,this.last.right&&this.right++}};function predict(onSwitch){let{label,input}=toggle("Predict",onSwitch),[verdict,prompt,score]=[element("span","verdict"),
element("b","prompt"),element("span","score")],node=element("p","quiz",{role:"status"},verdict,prompt,score),quiz,question="";
function reset({problem,recordings}){let[first,...others]=recordings;quiz=input.checked?new Quiz(first,WORDS[problem].done):
void 0,question=`${WORDS[problem].question} Click it${others.length?` on the board of ${first.name}`:""}.`}let stopFrom=step=>quiz?.
nextFrom(step)?.asksAt;function guess(cell,step){let asked=quiz?.nextFrom(step);return asked?.asksAt!==step?asked?.asksAt??
step:(quiz?.answer(asked,cell),stopFrom(step)??asked.opensAt)}function conceal(state,step){let asked=quiz?.nextFrom(step);
return asked?.asksAt===step&&state.cell&&asked.answers.has(nameOf(state.cell))?{...state,cell:null,sentence:question}:state}
function show(step){let[stop,last]=[stopFrom(step),quiz?.last],next=stop===step?question:"Go on to the next question.";return stop===
void 0&&(next="There are no more questions."),node.toggleAttribute("data-on",!!quiz),node.dataset.right=String(last?.right??
""),setText(verdict,last?`${last.text} `:""),setText(prompt,quiz?`${next} `:""),setText(score,quiz?`Score: ${quiz.right}\
 of ${quiz.answered}`:""),last?{answer:last.answer,miss:last.right?void 0:last.guess}:{}}return{label,input,element:node,
reset,stopFrom,guess,conceal,show}}function stepWithOpen(recording,cells){return cells?recording.opens[cells-1]??lastStep(recording):0}function timeline(recordings){
let[first]=recordings,furthest=recordings.reduce((best,each)=>each.opens.length>best.opens.length?each:best),takesOverAt=furthest===
first?lastStep(first):stepWithOpen(furthest,first.opens.length),shift=lastStep(first)-takesOverAt,last=lastStep(furthest)+
shift,opens=first.opens.concat(furthest.opens.slice(first.opens.length).map(step=>step+shift));function stepOf(recording,position){
return position>=last?lastStep(recording):recording===first?Math.min(position,lastStep(first)):recording===furthest&&position>
lastStep(first)?position-shift:stepWithOpen(recording,countUpTo(opens,position))}function positionOf(recording,step){return recording===
first?step:recording===furthest&&step>takesOverAt?step+shift:opens[countUpTo(recording.opens,step)-1]??0}return{last,opens,
stepOf,positionOf}}function stepper(host,signal){let panes=[],stage=element("div","panes"),legend=element("div","bar legend",{"aria-hidden":"\
true"}),endings=element("div","notes"),remark=element("span","caption",{role:"status"}),caption=element("p","caption"),spoken=element(
"p","unseen",{"aria-live":"polite"}),bar=controls(goTo,signal),order2=toggle("Order colours",redraw),quiz=predict(switchPredict),
lesson,times,size={cellSize:0,fit:!0},position=0,steps=[];function show(to,exact){position=Math.min(to,times.last),steps=
lesson.recordings.map(each=>each===exact?.[0]?exact[1]:times.stepOf(each,position)),bar.show(position,times,quiz.stopFrom(
position)),setText(remark,"");let marks=quiz.show(position);for(let[index,recording]of lesson.recordings.entries()){let whole=stateAt(
recording,steps[index]??0),state=quiz.conceal(whole,position);panes[index]?.show({lesson,recording,state,order:order2.input.
checked,...size,...index?{}:marks}),recording===(exact?.[0]??lesson.recordings[0])&&!bar.isPlaying()&&setText(spoken,state.
sentence)}}function goTo(to,exact){show(to,exact),host.onStep?.(position)}function redraw(){legend.replaceChildren(...legendOf(
lesson,order2.input.checked)),show(position)}function switchPredict(on){bar.pause(),quiz.reset(lesson),host.onPredict?.(
on),goTo(quiz.stopFrom(position)??quiz.stopFrom(0)??position)}function onPick(cell,byPointer){byPointer&&bar.slider.focus(
{preventScroll:!0}),quiz.input.checked?goTo(quiz.guess(cell,position)):host.onPick?.(cell,position)}function runTo(index,line){
let[recording=lesson.recordings[0],from=0]=[lesson.recordings[index],steps[index]],step=stepOnLine(recording,line,from);
if(bar.pause(),step===void 0){setText(remark,"This run never stops at that line.");return}let[to,stop=1/0]=[times.positionOf(
recording,step),quiz.stopFrom(position)];to>stop?goTo(stop):goTo(to,[recording,step]),step<=from&&setText(remark,"That l\
ine does not run again. This is the last time that it ran.")}function load(next,at,cellSize,fit=!0){next!==lesson&&quiz.
reset(next),[lesson,times,position,size]=[next,timeline(next.recordings),at,{cellSize,fit}];for(let index=panes.length;index<
lesson.recordings.length;index++){let added=pane({onPick,onRunTo:line=>runTo(index,line)},signal);panes.push(added),stage.
append(added.element)}Object.assign(node.dataset,{panes:panes.length,problem:lesson.problem}),endings.replaceChildren(...endingsOf(
lesson).map(text=>element("p","note warning",{},text)));let[top,left]=lesson.replay_of??[0,0];setText(caption,top||left?
`Here, (0, 0) is the board's cell (${top}, ${left}).`:""),redraw()}function begin(){bar.slider.focus(),matchMedia("(pref\
ers-reduced-motion: reduce)").matches||bar.play(60)}let switches=element("div","bar switches",{},quiz.label,order2.label,
...host.extras??[],remark),head=element("div","head",{},bar.element,switches,host.notes??"",endings,quiz.element,legend),
node=frame("lesson","Flood fill",head,stage,caption,spoken);return node.addEventListener("keydown",bar.onKey),{element:node,
load,show:to=>show(to),pause:bar.pause,begin}}function endingsOf({recordings}){return recordings.filter(({finished})=>!finished).
map(({name,ending})=>recordings.length>1?`${name}: ${ending}`:ending)}var TICK=100;function playback(timeline2,show,signal){let ticks=timer(signal);function play(){timeline2.made===timeline2.
last&&timeline2.goTo(0);let began=performance.now()-1e3*timeline2.timeOf(timeline2.made),untilNext=()=>began+1e3*timeline2.
timeOf(timeline2.made+1)-performance.now(),wait=()=>ticks.set(Math.max(0,Math.min(untilNext(),TICK)),tick);function tick(){
for(;timeline2.made<timeline2.last&&untilNext()<=0;)timeline2.goTo(timeline2.made+1);timeline2.made<timeline2.last&&wait(),
show(ticks.isSet()?(performance.now()-began)/1e3:null)}wait(),show(timeline2.timeOf(timeline2.made))}return{play,stop:ticks.
stop,isPlaying:ticks.isSet}}var PLACES=1e3;function strip(timeline2,jump){let{risks,mistakes,last,data}=timeline2,marks=new Map;for(let made of risks){
let verdict=data.moments[made]?.verdict??"",key=`${verdict} ${Math.round(PLACES*made/last)}`;if(marks.has(key))continue;
let title=`Move ${made+1}: ${verdict.replace("-"," ")}`,mark=element("span","guess",{"data-verdict":verdict,title});mark.
style.left=`${100*made/last}%`,mark.addEventListener("click",()=>jump(made)),marks.set(key,mark)}let label=`Guesses alon\
g the game. Forced: ${risks.length-mistakes.length}. Mistakes: ${mistakes.length}.`;return element("div","strip",{role:"\
img","aria-label":label},...marks.values())}var NO_FIGURE=101,Layer=class{cells;patches;constructor(size,fill,patches){this.cells=new Uint8Array(size).fill(fill);let bytes=new TextEncoder;
this.patches=patches.map(patch=>patch.map(([start,values])=>[start,bytes.encode(values)]))}swap(index){for(let[start,values]of this.
patches[index]??[])for(let offset=0;offset<values.length;offset++){let held=this.cells[start+offset]??0;this.cells[start+
offset]=values[offset]??0,values[offset]=held}}},Timeline=class{constructor(data){this.data=data;let{rows,cols,moments}=data,
labels=moments.map(moment=>moment.labels),odds=moments.map(moment=>moment.odds??[]);this.labels=new Layer(rows*cols,35,labels),
this.odds=new Layer(rows*cols,NO_FIGURE,odds),this.last=moments.length-1,this.risks=moments.flatMap(({verdict},index)=>verdict&&
verdict!=="safe"?[index]:[]),this.mistakes=this.risks.filter(index=>moments[index]?.verdict!=="forced-guess"),this.goTo(
this.last)}data;made=-1;last;risks;mistakes;labels;odds;get moment(){return this.data.moments[this.made]}get played(){return(this.
moment.next??this.data.moments[this.made-1]?.next)?.cell??null}goTo(made){let target=Math.max(0,Math.min(made,this.last));
for(;this.made<target;)this.swap(++this.made);for(;this.made>target;)this.swap(this.made--)}timeOf(made){return this.data.
moments[Math.max(made-1,0)]?.next?.at??0}nextMistake(){return this.mistakes.find(index=>index>this.made)??this.mistakes[0]}lookOf(){
let[{odds,outside,better},played]=[this.moment,this.played];return cell=>{let place2=cell[0]*this.data.cols+cell[1],state=stateOf(
String.fromCharCode(this.labels.cells[place2]??0)),marks=same(cell,played)?"played":same(cell,better)?"better":"";if(odds===
null||state!=="covered"&&state!=="question")return{state,marks};let percent=this.odds.cells[place2];return percent!==NO_FIGURE?
{state,marks,odds:percent}:marks&&outside!==null?{state,marks,odds:outside}:{state,marks}}}swap(index){this.labels.swap(
index),this.odds.swap(index)}};function review(json,host,signal){let timeline2=new Timeline(JSON.parse(json)),{last,risks}=timeline2,player=playback(timeline2,
show,signal),drawn=-1;function jump(made){player.stop(),timeline2.goTo(made??timeline2.made),show(null)}let togglePlaying=()=>player.
isPlaying()?jump(timeline2.made):player.play(),earlierGuess=()=>risks.findLast(each=>each<timeline2.made),laterGuess=()=>risks.
find(each=>each>timeline2.made),earlier=iconButton("previous-cell","Previous guess",()=>jump(earlierGuess())),play=iconButton(
"play","Play",togglePlaying),later=iconButton("next-cell","Next guess",()=>jump(laterGuess())),mistake=button("Next mist\
ake",()=>jump(timeline2.nextMistake())),slider=element("input","review-slider",{type:"range","aria-label":"Move",min:0,max:last}),
position=element("span","review-position"),line=element("p","review-line"),spoken=element("p","unseen",{role:"status"});
play.classList.add("msw-primary"),setEnabled(play,last>0),setEnabled(mistake,timeline2.mistakes.length>0),position.style.
minWidth=`${positionText(last,timeline2.timeOf(last)).length}ch`,slider.addEventListener("input",()=>jump(slider.valueAsNumber)),
slider.addEventListener("keydown",event=>{event.key!==" "||event.repeat||(event.preventDefault(),togglePlaying())});function positionText(made,seconds){
return`${made} / ${last}, ${(Math.floor(seconds*10)/10).toFixed(1)} s`}function show(playingAt){let{made,moment}=timeline2,
playing=playingAt!==null;setIcon(play,playing?"pause":"play",playing?"Stop":"Play"),setText(position,positionText(made,playingAt??
timeline2.timeOf(made))),setText(spoken,playing||slider.matches(":focus")?"":moment.text),made!==drawn&&(drawn=made,slider.
value=String(made),slider.setAttribute("aria-valuetext",`${made} of ${last}. ${moment.text}`),setText(line,moment.text),
line.dataset.verdict=moment.verdict??"",setEnabled(earlier,earlierGuess()!==void 0),setEnabled(later,laterGuess()!==void 0),
host.draw(timeline2.lookOf(),timeline2.played))}show(null);let track=element("div","review-track",{},strip(timeline2,jump),
slider),controls2=element("div","bar",{},earlier,play,later,track,position,mistake),summary=element("p","review-summary",
{},timeline2.data.summary),footer=element("div","bar",{},summary,button("Close review",host.close)),node=element("div","\
review",{role:"group","aria-label":"Game review"},controls2,line,footer,spoken);return node.addEventListener("keydown",event=>{
event.key==="Escape"&&(event.stopPropagation(),host.close())}),{element:node,focus:()=>slider.focus({preventScroll:!0})}}function place(name,stage,signal,fill){let node=element("div",`${name}-place`,{hidden:""}),json=()=>stage.model.get(`_${name}`),
opened;function setOpen(on){let game=node.closest(".msw-game"),hadFocus=node.matches(":focus-within");game?.toggleAttribute(
`data-${name}`,on),node.hidden=!on,node.replaceChildren(),opened?.life.abort(),opened=on?{json:json(),life:new AbortController}:
void 0,hadFocus&&stage.board.focus()}function begin(){if(!json())return;setOpen(!0);let content=opened&&fill(opened.json,
close,opened.life.signal);node.append(content?.element??""),stage.redraw(),content?.begin(),stage.bringIntoView()}function close(){
opened&&(setOpen(!1),stage.send({type:name,on:!1}))}function show({paused}){opened&&(paused||opened.json!==json())&&setOpen(
!1)}return signal.addEventListener("abort",()=>opened?.life.abort()),{element:node,show,open:()=>stage.send({type:name,on:!0},
{onDone:begin}),close,isOpen:()=>opened!==void 0}}function replayPlace(stage,signal){return place("replay",stage,signal,
(json,close,life)=>{let lesson=JSON.parse(json),player=stepper({extras:[button("Close replay",close)]},life);return player.
load(lesson,0,stage.model.get("cell_size")),player})}function reviewPlace(stage,signal){return place("review",stage,signal,
(json,close,life)=>{life.addEventListener("abort",()=>stage.board.lend());let panel2=review(json,{draw:stage.board.lend,
close},life);return{element:panel2.element,begin:panel2.focus}})}var BETWEEN_MOVES=100,TAKES_OVER=["reveal","flag","chord","undo","redo","restart","new","pause","import"];function solve(send,signal){
let node=button("Solve",()=>setSolving(!solving)),tick=timer(signal),solving=!1,asking=!1,game;node.classList.add("msw-s\
olve");function setSolving(on){solving=on,setText(node,on?"Stop":"Solve"),tick.stop(),on&&ask()}function ask(){asking=!0,
send({type:"solve"},{onDone:()=>solving&&tick.set(BETWEEN_MOVES,ask)})}function show(snapshot,{waiting}){setEnabled(node,
!isOver(snapshot)&&!snapshot.paused),solving&&(isOver(snapshot)||snapshot.paused||snapshot.game!==game)&&setSolving(!1),
game=snapshot.game,!(!asking||waiting.some(({type})=>type==="solve"))&&(asking=!1,queueMicrotask(()=>tick.isSet()||setSolving(
!1)))}function hear(gesture){solving&&(TAKES_OVER.includes(gesture.type)||gesture.type==="replay"&&gesture.on)&&setSolving(
!1)}return{element:node,show,hear}}function toolbar(send,pause2,menu2){let undo=iconButton("undo","Undo",()=>send({type:"undo"})),redo=iconButton("redo","R\
edo",()=>send({type:"redo"})),restart=iconButton("restart","Restart",()=>send({type:"restart"}));function show(snapshot){
setEnabled(undo,snapshot.can_undo),setEnabled(redo,snapshot.can_redo)}return{element:element("div","bar tools",{},undo,redo,
restart,pause2,menu2),show}}var NEED_THE_BOARD=["hint","solve","odds","mines","review"];function renderGame(model,signal){let snapshot=()=>model.get(
"_snapshot"),space=gauge(show,signal),layout=()=>layoutFor(space.room(),sizeOf(snapshot()),model.get("cell_size")),kernel=connect(
model,signal,show),recently=timer(signal),send=(gesture,{onDone,errorPlace=kernel.element}={})=>{recently.set(PATIENCE,show),
kernel.send({...gesture,game:snapshot().game},onDone),gesture.type!=="hello"&&kernel.error.parentNode!==errorPlace&&errorPlace.
prepend(kernel.error),solver.hear(gesture),NEED_THE_BOARD.includes(gesture.type)&&replay.close()};function refuse(why,errorPlace){
errorPlace.prepend(kernel.error),kernel.refuse(why)}function outlook(){let{state}=kernel.line,unanswered=kernel.line.unanswered,
justSent=recently.isSet()?unanswered:[],hasKernel=state==="live"||state==="busy";return{waiting:hasKernel?unanswered:justSent,
justSent,hasKernel}}let bringIntoView=()=>game.scrollIntoView({block:"nearest"}),board=field(snapshot(),send,{cellSize:()=>layout().
side,flagMode:()=>helps.flagMode()},signal),stage={model,send,board,redraw:show,bringIntoView},[replay,review2]=[replayPlace(
stage,signal),reviewPlace(stage,signal)],[solver,pausing]=[solve(send,signal),pause(send,board,signal)],[levels,more]=[level(
send,bringIntoView),menu(send,refuse)],helps=aids(send,solver.element,replay.open),line=messageLine(send,{review:review2.
open,notes:kernel.element,shelf:more.shelf,welcomeBack}),[tools,top]=[toolbar(send,pausing.element,more.opener),header(send,
signal)],centre=element("div","stage",{},board.element,pausing.cover,replay.element),above=[levels.element,levels.form,tools.
element,more.element,top.element],game=frame("game","Minesweeper",...above,centre,helps.element,line.element,review2.element),
parts=[board,top,levels,tools,more,helps,solver,pausing,line];function welcomeBack(){game.matches(":focus-within")&&board.
focus(),bringIntoView()}function show(){for(let place2 of[replay,review2])place2.show(snapshot());let name=replay.isOpen()?
stacked(space.room()):layout().name;game.dataset.layout!==name&&(game.dataset.layout=name);let ahead=outlook();for(let part of parts)
part.show(snapshot(),ahead)}return centre.addEventListener("pointerdown",()=>game.dataset.layout==="beside"||more.close()),
game.addEventListener("keydown",event=>{isPlainKey(event,game)&&(event.key.toLowerCase()==="n"&&send({type:"new"}),event.
key.toLowerCase()==="p"&&pausing.element.click())}),listen(model,"change:cell_size",signal,show),listen(model,"msg:custo\
m",signal,reply=>more.receive(reply)),send({type:"hello"}),element("div","root",{},game,space.element)}function isPlainKey(event,game){
let target=event.target;return!(target.matches("textarea, select, input[type=number]")||target.closest(".msw-frame")!==game||
isHostKey(event)||event.ctrlKey||event.metaKey||event.altKey||event.repeat)}function editor({problem,start}){let words=WORDS[problem],advice=element("span","caption advice"),editing=toggle(words.editSwitch,
show),colors=[..."0123456789"].map(digit=>[digit,`Colour ${digit}`]),brush=select("Brush",colors,()=>{});brush.value="1";
function show(){let on=editing.input.checked,idle=start?"Click a cell to start there, or a line to run to it.":"Click a \
line to run to it.";brush.hidden=!(on&&problem==="paint"),setText(advice,on?words.editAdvice:idle)}function gestureAt(cell,step){
return editing.input.checked?problem==="paint"?{type:"paint",cell,step,color:Number(brush.value)}:{type:problem==="islan\
ds"?"land":"mine",cell,step}:start?{type:"start",cell,step}:void 0}return show(),{element:element("span","bar",{},editing.
label,brush,advice),gestureAt}}var SYNC_PAUSE=100;function sharedPosition(model,{onMoved,onNoKernel},signal){let view=Math.random().toString(36).slice(
2),sync=timer(signal),step=model.get("step"),[saved,serial]=[step,0];function save(){if(step!==saved){saved=step,model.set(
"step",step),model.set("_move",{view,step,serial:++serial});try{model.save_changes()}catch{onNoKernel()}}}function moveTo(to){
step=to,!sync.isSet()&&(save(),sync.set(SYNC_PAUSE,save))}function follow(to){to!==saved&&([step,saved]=[to,to],onMoved(
to))}return listen(model,"change:step",signal,()=>follow(model.get("step"))),listen(model,"change:_position",signal,()=>{
let position=model.get("_position");position.view!==view&&follow(position.step)}),{moveTo,step:()=>step}}function renderLesson(model,signal){let lesson=JSON.parse(model.get("_lesson_json")),kernel=connect(model,signal),edits=lesson.
replay_of?void 0:editor(lesson),position=sharedPosition(model,{onMoved,onNoKernel:()=>kernel.send({type:"hello"})},signal),
extras=edits?[edits.element]:[],player=stepper({extras,notes:kernel.element,onStep:position.moveTo,onPick,onPredict},signal);
function onMoved(step){player.pause(),player.show(step)}function onPick(cell,step){let gesture=edits?.gestureAt(cell,step);
gesture&&kernel.send(gesture)}function onPredict(on){edits&&(edits.element.hidden=on)}let load=()=>player.load(lesson,position.
step(),model.get("cell_size"),model.get("_fit"));return listen(model,"change:cell_size",signal,load),listen(model,"chang\
e:_fit",signal,load),listen(model,"change:_lesson_json",signal,()=>{lesson=JSON.parse(model.get("_lesson_json")),load()}),
load(),element("div","root",{},player.element)}function showPage(parent,lesson,step,cellSize,fit){let dark=matchMedia("(prefers-color-scheme: dark)"),follow=()=>parent.
classList.toggle("dark",dark.matches);dark.addEventListener("change",follow),follow();let player=stepper({},new AbortController().
signal);parent.append(element("div","root",{},player.element)),player.load(lesson,step,cellSize,fit)}function render({model,el}){let view=new AbortController;return el.append((model.get("_kind")==="game"?renderGame:renderLesson)(
model,view.signal)),()=>view.abort()}var widget_default={render};export{widget_default as default,showPage};
